// The times on which "never two holders" rests.

/** The API server gives up on a write after 34 seconds, so an admitted object is stored by then or never. */
export const LAPSE_MS = 40_000;

/** No claim is admitted on an inventory that may lack a change older than this. */
export const INVENTORY_LAG_MS = 20_000;

/** At this age of a reservation, every replica that admits claims has the holder in its inventory, and the Lease has done its job. */
export const RETIREMENT_MS = LAPSE_MS + INVENTORY_LAG_MS;

/** How long a second write of the holder's name gets to be stored, before the claim that the first gave up is free. */
export const SETTLING_MS = 1000;
