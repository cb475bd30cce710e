/** An index has the id of its rule, a slash and a name. */
const BUILT_IN = /^admission\/(?:pod|pod-security|limit-range|quota|allocation)(?:\/|$)/;

/** Whether a rule, mutator or index foretells the server's own admission. A plugin may have others in that family. */
export const isBuiltInAdmission = (id: string): boolean => BUILT_IN.test(id);
