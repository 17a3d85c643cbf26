import { spawnSync } from 'node:child_process';
import { accessSync, constants, realpathSync, statfsSync, statSync } from 'node:fs';
import { dirname } from 'node:path';

/** From statfs(2): NFS, SMB, CIFS, SMB2, 9P, FUSE (sshfs and cloud drives), AFS, Ceph. */
const LINUX_SHARES = [0x6969, 0x517b, 0xff534d42, 0xfe534d42, 0x01021997, 0x65735546, 0x5346414f, 0x00c36400];

export function isOnNetwork(path: string): boolean {
  // The native call resolves a mapped drive letter to its UNC path.
  const real = realpathSync.native(path);
  if (process.platform === 'win32') return real.startsWith('\\\\');
  if (process.platform === 'linux') return LINUX_SHARES.includes(statfsSync(real).type >>> 0);
  // macOS numbers file systems as it loads them, so ask df, which with -l lists a volume only if it is local.
  return (
    real.startsWith('/Volumes/') &&
    spawnSync('df', ['-l', real], { encoding: 'utf8' }).stdout.trim().split('\n').length < 2
  );
}

/** SQLite needs the folder too, for its journal. */
export function isWritable(path: string): boolean {
  try {
    for (const place of [path, dirname(path)]) accessSync(place, constants.W_OK);
    // An administrator may write anything, but whoever made the file read-only meant it.
    return (statSync(path).mode & 0o222) !== 0;
  } catch {
    return false;
  }
}
