import { runSyncProcess } from '@keelguard/kube/sources/sync-process';

await runSyncProcess();
