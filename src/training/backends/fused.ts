import type { BackendWasm } from '@tensorflow/tfjs-backend-wasm';
import * as tf from '@tensorflow/tfjs-core';
import { trainingKernel } from '../kernel.ts';

// Fused kernels work on copies in a memory of their own, and deal in its addresses. Copying costs a few percent of a
// matrix product, and gives room for the rows of zeros that windows and tiles need.

/** In floats. Pages that are never touched cost nothing. */
const CAPACITY = 1 << 27;

const kernel = trainingKernel();
const memory = kernel.reserve(Float32Array, CAPACITY);
let used = 0;

export const { run } = kernel;

export const isFused = (): boolean => tf.getBackend() === 'wasm';

/** Stock TensorFlow.js ops define an op, and run on any back end. On `wasm`, SIMD kernels run in their place. */
interface Op<Data> {
  stock(inputs: tf.Tensor[], data: Data): tf.Tensor;
  /** Gives the result, and then whatever else `backward` needs. */
  forward(inputs: tf.Tensor[], data: Data): tf.Tensor[];
  /** Gives each input's gradient. `saved` has the inputs, and then all that `forward` gave. */
  backward(dy: tf.Tensor, saved: tf.Tensor[], data: Data): tf.Tensor[];
}

/** Runs a function with all the memory to itself. */
export function withMemory<T>(work: () => T): T {
  used = 0;
  return work();
}

export const fusedOp =
  <Data = void>(op: Op<Data>) =>
  <Result extends tf.Tensor = tf.Tensor2D>(inputs: tf.Tensor[], data: Data): Result => {
    if (!isFused()) return withMemory(() => op.stock(inputs, data) as Result);
    return tf.customGrad((...given) => {
      const outputs = withMemory(() => op.forward(inputs, data));
      (given.at(-1) as tf.GradSaveFunc)([...inputs, ...outputs]);
      return {
        value: outputs[0] as Result,
        gradFunc: (dy: Result, saved: tf.Tensor[]) => withMemory(() => op.backward(dy, saved, data)),
      };
    })(...inputs);
  };

/** A view of a tensor's values, valid until the next tensor is made. */
export const valuesOf = (tensor: tf.Tensor) => (tf.backend() as BackendWasm).typedArrayFromHeap(tensor);

/** A tensor whose values are yet to be written. */
export const emptyTensor = (shape: number[]): tf.Tensor =>
  tf.engine().makeTensorFromTensorInfo((tf.backend() as BackendWasm).makeOutput(shape, 'float32'));

export const floats = (at: number, size: number): Float32Array =>
  new Float32Array(memory.view.buffer, at, size);

/** Room that holds whatever was there. */
export function take(size: number): number {
  const at = memory.at + 4 * used;
  used += Math.ceil(size / 16) * 16;
  if (used > CAPACITY) throw new RangeError('The batch is too large for the SIMD kernels.');
  return at;
}

export function zeros(size: number): number {
  const at = take(size);
  floats(at, size).fill(0);
  return at;
}

/** Room for a matrix, with `margin` rows of zeros before it and enough after it to fill a tile too. */
export function padded([rows, columns = 1]: number[], margin = 0): number {
  const [before, after] = [margin * columns, (margin + 3) * columns];
  const at = take(before + rows * columns + after) + 4 * before;
  floats(at - 4 * before, before).fill(0);
  floats(at + 4 * rows * columns, after).fill(0);
  return at;
}

/** Integers go as their bits. */
export function load(source: tf.Tensor | Float32Array | Int32Array | Uint32Array, margin = 0): number {
  const isArray = ArrayBuffer.isView(source);
  const { buffer, byteOffset, length } = isArray ? source : valuesOf(source);
  const at = padded(isArray ? [length] : source.shape, margin);
  floats(at, length).set(new Float32Array(buffer, byteOffset, length));
  return at;
}

export function save(at: number, shape: number[]): tf.Tensor {
  const tensor = emptyTensor(shape);
  valuesOf(tensor).set(floats(at, tensor.size));
  return tensor;
}
