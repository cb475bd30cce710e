import { runSyncProcess } from '@keelguard/kube/sync-process';

await runSyncProcess();
