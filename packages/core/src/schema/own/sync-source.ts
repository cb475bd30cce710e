import {
  conditions,
  count,
  defineKind,
  duration,
  flag,
  list,
  type OwnKind,
  objectName,
  record,
  text,
} from './definition.js';

const git = {
  url: { ...text('Of the repository, with no credentials.'), minLength: 1, maxLength: 2048 },
  ref: { ...text("A branch, a tag or a commit. Default: the repository's default branch."), maxLength: 255 },
  path: { ...text('A folder or a file of manifests. Default: the whole repository.'), maxLength: 1024 },
  secretRef: record(
    'A Secret with the keys username and password, ca.crt, or all three.',
    { name: objectName('In this namespace. The ServiceAccount must be able to get it.') },
    ['name'],
  ),
};

export const SYNC_SOURCE: OwnKind = defineKind({
  kind: 'SyncSource',
  plural: 'syncsources',
  description: 'Applies the manifests of a git repository, and deletes what they no longer declare.',
  columns: [
    { name: 'Ready', jsonPath: '.status.conditions[?(@.type=="Ready")].status' },
    { name: 'Reason', jsonPath: '.status.conditions[?(@.type=="Ready")].reason' },
    { name: 'Revision', jsonPath: '.status.revision' },
    { name: 'Message', jsonPath: '.status.conditions[?(@.type=="Ready")].message', priority: 1 },
  ],
  spec: record(
    'What to sync, and as whom.',
    {
      git: record('Where the manifests are.', git, ['url']),
      ignorePaths: {
        type: 'array',
        description: "Globs from the repository's root. What they cover is neither applied nor deleted.",
        items: { type: 'string', minLength: 1, maxLength: 1024 },
        maxItems: 100,
      },
      serviceAccountName: objectName(
        'In this namespace. Every read and write of the sync is made as this account, once a Role lets the controller impersonate and get it.',
      ),
      interval: duration('The rest between two syncs, of at least a second.', '1m'),
      suspend: flag('Stops syncing.'),
      adopt: flag("Takes over objects that exist and are another source's or nobody's."),
      allowEmpty: flag('Lets a sync delete every member.'),
      maxDeletions: count('In one sync. Default: 5, or half of the members if that is more.'),
      deleteStateful: flag('Also deletes Namespaces, CRDs, PersistentVolumes and their claims.'),
    },
    ['git', 'serviceAccountName'],
  ),
  status: {
    revision: text('The last commit that was synced in full.'),
    attemptedRevision: text('The commit of the last attempt, if it was fetched.'),
    counts: record('The objects of the last sync that was carried out.', {
      created: count('New.'),
      configured: count('Changed, or repaired.'),
      unchanged: count('As declared already.'),
      deleted: count('No longer declared.'),
      kept: count('No longer declared, but not deleted.'),
      failed: count('Not applied, or not deleted.'),
    }),
    warnings: list('The first of the last attempt.', { type: 'string' }),
    conditions: conditions('Ready, with the reason for a refusal.'),
  },
});
