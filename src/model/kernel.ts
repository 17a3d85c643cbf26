import { type RoutineName, WASM } from './kernel.generated.ts';

/** Every argument is a number or an address in the kernel's memory. */
export type Routine = (...numbers: number[]) => number;

export type Numbers =
  Int8Array | Uint8Array | Int16Array | Uint16Array | Int32Array | Uint32Array | Float32Array;

export interface NumbersType<T extends Numbers> {
  new (buffer: ArrayBufferLike, offset: number, length: number): T;
  BYTES_PER_ELEMENT: number;
}

const PAGE = 65536;
/** Vector loads and stores may overrun an array by this many bytes. */
const SLACK = 64;
const modules = new Map<string, WebAssembly.Module>();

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
  /** The first page holds the module's own constants. */
  private end = PAGE;

  constructor(wasm = WASM) {
    const module =
      modules.get(wasm) ?? new WebAssembly.Module(Uint8Array.from(atob(wasm), (byte) => byte.charCodeAt(0)));
    modules.set(wasm, module);
    const { exports } = new WebAssembly.Instance(module);
    this.run = { ...exports } as Record<Name, Routine>;
    this.memory = exports.memory as WebAssembly.Memory;
  }

  /** A new array of zeros. Pages that are never touched cost nothing. */
  reserve<T extends Numbers>(type: NumbersType<T>, length: number): Region<T> {
    const at = this.end;
    this.end += Math.ceil((length * type.BYTES_PER_ELEMENT) / SLACK + 1) * SLACK;
    const lacking = this.end - this.memory.buffer.byteLength;
    // Growing makes the collector run, so it is done in large steps.
    if (lacking > 0) this.memory.grow(Math.ceil(lacking / PAGE) + Math.ceil(this.end / PAGE / 2));
    return new Region(this.memory, type, at, length);
  }

  copy<T extends Numbers>(numbers: T): Region<T> {
    const region = this.reserve(numbers.constructor as NumbersType<T>, numbers.length);
    region.view.set(numbers);
    return region;
  }
}
