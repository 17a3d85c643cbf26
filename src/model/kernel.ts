import { type CommonName, type RoutineName, WASM } from './kernel.generated.ts';

/** Every argument is a number or an address in the kernel's memory. */
export type Routine = (...numbers: number[]) => number;

export type Numbers =
  Int8Array | Uint8Array | Int16Array | Uint16Array | Int32Array | Uint32Array | Float32Array;

export interface NumbersType<T extends Numbers> {
  new (buffer: ArrayBufferLike, offset: number, length: number): T;
  BYTES_PER_ELEMENT: number;
}

const encoder = new TextEncoder();
const modules = new Map<string, WebAssembly.Module>();

function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

/** An array in a kernel's memory. */
export class Region<T extends Numbers> {
  private cached: T;

  constructor(
    private readonly memory: WebAssembly.Memory,
    private readonly type: NumbersType<T>,
    readonly at: number,
    readonly length: number,
  ) {
    this.cached = new type(memory.buffer, at, length);
  }

  /** Valid until the kernel reserves more memory. */
  get view(): T {
    if (!this.cached.length) this.cached = new this.type(this.memory.buffer, this.at, this.length);
    return this.cached;
  }
}

/** An instance of the WebAssembly SIMD routines. Its memory only grows, and is collected with it. */
export class Kernel<Name extends string = RoutineName> {
  readonly run: Record<Name, Routine>;
  private readonly memory: WebAssembly.Memory;
  private readonly allocate: Routine;
  private readonly scratch: Routine;

  constructor(wasm = WASM) {
    const module = modules.get(wasm) ?? new WebAssembly.Module(fromBase64(wasm));
    modules.set(wasm, module);
    const { exports } = new WebAssembly.Instance(module);
    this.run = { ...exports } as Record<Name, Routine>;
    this.memory = exports.memory as WebAssembly.Memory;
    this.allocate = exports.allocate as Routine;
    this.scratch = exports.scratch as Routine;
  }

  /** It is replaced whenever the memory grows. */
  get buffer(): ArrayBuffer {
    return this.memory.buffer;
  }

  /** Valid until the kernel reserves more memory. */
  bytesAt(at: number, size: number): Uint8Array {
    return new Uint8Array(this.memory.buffer, at, size);
  }

  /** Leaves bytes or UTF-8 for the next call of a routine, and gives their address and size. */
  pass(given: Uint8Array | string): [at: number, size: number] {
    const bytes = typeof given === 'string' ? encoder.encode(given) : given;
    const at = this.scratch(bytes.length);
    this.bytesAt(at, bytes.length).set(bytes);
    return [at, bytes.length];
  }

  /** A new array of zeros. Pages that are never touched cost nothing. */
  reserve<T extends Numbers>(type: NumbersType<T>, length: number): Region<T> {
    return this.regionAt(type, this.allocate(length * type.BYTES_PER_ELEMENT) >>> 0, length);
  }

  /** An array that the kernel has made. */
  regionAt<T extends Numbers>(type: NumbersType<T>, at: number, length: number): Region<T> {
    return new Region(this.memory, type, at, length);
  }

  copy<T extends Numbers>(numbers: T): Region<T> {
    const region = this.reserve(numbers.constructor as NumbersType<T>, numbers.length);
    region.view.set(numbers);
    return region;
  }
}

/** The engine's kernel, or the trainer's. */
export type AnyKernel = Kernel<CommonName>;

let shared: Kernel | undefined;

/** For routines that keep nothing between calls. */
export const sharedKernel = (): Kernel => (shared ??= new Kernel());
