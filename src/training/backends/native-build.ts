import { existsSync } from 'node:fs';
import { delimiter } from 'node:path';
import { packagePath } from '../../package.ts';
import { KiremeError } from '../../text/message.ts';

// What scripts/build-native.js leaves in native/. Nothing here loads TensorFlow.js.

const PACKAGE = '@tensorflow/tfjs-node';

/** The binding that the user built, or else the one that npm installed. */
export function bindingName(): string {
  const built = packagePath('native', 'node_modules', PACKAGE);
  return existsSync(built) ? built : PACKAGE;
}

/** The environment of a process that may load the binding. */
export function nativeEnvironment(): NodeJS.ProcessEnv {
  // TensorFlow's own greetings would bury the last words of a trainer that crashed.
  const quiet = { TF_CPP_MIN_LOG_LEVEL: '2', ...process.env };
  const libraries = packagePath('native', 'libraries');
  if (!existsSync(libraries)) return quiet;
  // Unlike LD_PRELOAD, this variable can hold a path with spaces.
  return {
    ...quiet,
    LD_LIBRARY_PATH: [libraries, process.env.LD_LIBRARY_PATH].filter(Boolean).join(delimiter),
  };
}

/** @param detail What the loader said. Without it, the binding is absent. */
export function nativeFailure(detail?: string): KiremeError {
  const command = `node "${packagePath('scripts', 'build-native.js')}" PREFIX`;
  const [en, ja] = detail
    ? [`did not start (${detail})`, `を起動できませんでした（${detail}）`]
    : ['is not installed', 'がインストールされていません'];
  return new KiremeError({
    en: `The native back end cannot run: its binding, tfjs-node, ${en}. Choose wasm, or build the binding against a libtensorflow in the folder PREFIX: ${command}`,
    ja: `バックエンド native は使えません。バインディング tfjs-node ${ja}。wasm を選ぶか、libtensorflow のあるフォルダーを PREFIX として次のコマンドでビルドしてください: ${command}`,
  });
}
