import { execFileSync, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { scratch } from './scratch.ts';

export const hasOpenssl = spawnSync('openssl', ['version']).status === 0;

const REQUEST =
  'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 -subj /CN=localhost';

/** The paths of a new self-signed certificate for this machine alone, and of its key. */
export function certificate() {
  const folder = scratch();
  const [cert, key] = [join(folder, 'cert.pem'), join(folder, 'key.pem')];
  const names = ['-addext', 'subjectAltName=DNS:localhost,IP:127.0.0.1'];
  execFileSync('openssl', [...REQUEST.split(' '), ...names, '-out', cert, '-keyout', key], { stdio: 'pipe' });
  return { cert, key };
}
