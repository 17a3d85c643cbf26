import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, join, resolve } from 'node:path';
import { configFolder } from '../../folders.ts';
import { packagePath } from '../../package.ts';
import { KiremeError, located, type Message } from '../../text/message.ts';
import type { Backend } from '../types.ts';

// Where the bindings to libtensorflow are. Nothing here loads TensorFlow.js.

/** `built` is where scripts/build-native.js leaves each. */
const BINDINGS = {
  native: { name: 'tfjs-node', built: 'native', option: '' },
  cuda: { name: 'tfjs-node-gpu', built: 'native-gpu', option: '--gpu' },
};
export type Bound = keyof typeof BINDINGS;

const settingFile = () => join(configFolder(), 'binding.txt');

/** The folder in which the user said that a binding is installed. */
export const bindingFolder = (): string | null =>
  (existsSync(settingFile()) && readFileSync(settingFile(), 'utf8').trim()) || null;

/** Looks as Node would from `folder`, so that npm's folder, its node_modules and the package's own all lead there. */
function findFrom(folder: string, backend: Bound): string | undefined {
  const name = `@tensorflow/${BINDINGS[backend].name}`;
  const places = createRequire(join(folder, 'index.js')).resolve.paths(name) ?? [];
  return places.map((place) => join(place, name)).find((path) => existsSync(path));
}

/** Null forgets the folder. */
export function setBindingFolder(given: string | null): void {
  if (given === null) return rmSync(settingFile(), { force: true });
  const folder = resolve(given);
  if (!existsSync(folder) || !(findFrom(folder, 'native') ?? findFrom(folder, 'cuda'))) {
    throw new KiremeError(
      located(folder, {
        en: 'Neither tfjs-node nor tfjs-node-gpu is installed here. Name the folder where you ran: npm install @tensorflow/tfjs-node-gpu',
        ja: 'ここには tfjs-node も tfjs-node-gpu もインストールされていません。npm install @tensorflow/tfjs-node-gpu を実行したフォルダーを指定してください。',
      }),
    );
  }
  mkdirSync(configFolder(), { recursive: true });
  writeFileSync(settingFile(), folder);
}

/** The binding that the user named, or else built, or else the one that npm installed with Kireme. */
export function findBinding(backend: Bound): string | undefined {
  const named = bindingFolder();
  return (named && findFrom(named, backend)) ?? findFrom(packagePath(BINDINGS[backend].built), backend);
}

/** The environment of a process that trains on a back end. */
export function nativeEnvironment(backend: Backend | 'auto', platform = process.platform): NodeJS.ProcessEnv {
  if (backend === 'wasm' || backend === 'webgpu') return process.env;
  const environment = {
    // TensorFlow's own greetings would bury the last words of a trainer that crashed.
    TF_CPP_MIN_LOG_LEVEL: '2',
    // It would otherwise take all of the GPU's memory, even to answer a probe.
    TF_FORCE_GPU_ALLOW_GROWTH: 'true',
    ...process.env,
  };
  const binding = findBinding(backend === 'auto' ? 'cuda' : backend);
  if (!binding) return environment;
  // On Windows the binding's installer leaves tensorflow.dll here, and copies it to the folder of another Node-API
  // version than the addon's. Elsewhere the build script may have put a newer C++ library beside node_modules.
  const [variable, libraries] =
    platform === 'win32'
      ? ['PATH', join(binding, 'deps', 'lib')]
      : ['LD_LIBRARY_PATH', resolve(binding, '..', '..', '..', 'libraries')];
  if (!existsSync(libraries)) return environment;
  // Of Path and PATH, Node gives a child on Windows the one that sorts first.
  return { ...environment, [variable]: [libraries, process.env[variable]].filter(Boolean).join(delimiter) };
}

/** A desktop package has no build script, because the script writes into Kireme's own folder. */
function howToBuild(backend: Bound): Message {
  const script = packagePath('scripts', 'build-native.js');
  if (!existsSync(script)) return { en: '.', ja: '' };
  const build = ['node', `"${script}"`, BINDINGS[backend].option, 'PREFIX'].filter(Boolean).join(' ');
  return {
    en: `; or build it against a libtensorflow in the folder PREFIX: ${build}`,
    ja: `libtensorflow のあるフォルダーを PREFIX として、次のコマンドでビルドすることもできます: ${build}`,
  };
}

/** @param cause What is wrong with the binding, as the end of a sentence about it. */
export function nativeFailure(backend: Bound, cause: Message): KiremeError {
  const { name } = BINDINGS[backend];
  const build = howToBuild(backend);
  const english = (where: string) =>
    `The ${backend} back end cannot run: its binding, ${name}, ${cause.en}. Choose wasm; or install @tensorflow/${name} with npm, and name that folder ${where}${build.en}`;
  return new KiremeError({
    en: english('on the Models screen'),
    cli: english('with kireme doctor --binding FOLDER'),
    ja: `バックエンド ${backend} は使えません。バインディング ${name} ${cause.ja}。wasm を選ぶか、npm で @tensorflow/${name} をインストールして、そのフォルダーを「モデル」の画面で指定してください。${build.ja}`,
  });
}
