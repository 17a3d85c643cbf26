import { webgpu_util, WebGPUBackend } from '@tensorflow/tfjs-backend-webgpu';
import * as tf from '@tensorflow/tfjs-core';
import { KiremeError } from '../../text/message.ts';

/** Idle buffers are kept for reuse up to this many bytes. */
const MOST_IDLE = 256 << 20;

function deviceFailure(detail: string): KiremeError {
  const cause = detail.split('\n')[0];
  return new KiremeError({
    en: `The GPU failed (${cause}). It may have run out of memory. Close other programs that use it, train a smaller network, or choose wasm.`,
    ja: `GPU でエラーが起きました（${cause}）。メモリ不足の可能性があります。GPU を使っているほかのプログラムを終了するか、ネットワークを小さくするか、wasm を選んでください。`,
  });
}

/** TensorFlow.js's back end, made fit for long runs. */
export class CheckedBackend extends WebGPUBackend {
  readonly isSoftware: boolean;
  private lastStep?: Promise<void>;

  constructor(device: GPUDevice, info: GPUAdapterInfo) {
    super(device, info);
    this.isSoftware = info.isFallbackAdapter;
    this.watch();
  }

  /** WebGPU skips a command that fails and throws nothing, so a result counts only if none before it failed. */
  override async getBufferData(buffer: GPUBuffer): Promise<ArrayBuffer> {
    const reading = super.getBufferData(buffer);
    const checks = [this.device.popErrorScope(), this.device.popErrorScope()];
    this.watch();
    const [values, ...errors] = await Promise.all([reading, ...checks]).catch((error: Error) => {
      throw deviceFailure(error.message);
    });
    const error = errors.find(Boolean);
    if (error) throw deviceFailure(error.message);
    return values;
  }

  /** Keeps the queue one step ahead of the device at most, which bounds its memory. */
  async endStep(): Promise<void> {
    this.ensureCommandEncoderReady();
    this.endComputePassEncoder();
    this.submitQueue();
    // Every command is submitted, so none still needs an idle buffer.
    this.freeIdleBuffers();
    await this.lastStep;
    this.lastStep = this.queue.onSubmittedWorkDone();
  }

  private watch(): void {
    this.device.pushErrorScope('validation');
    this.device.pushErrorScope('out-of-memory');
  }

  /** The pool reuses a buffer only at its exact size, and never frees one; batches come in thousands of sizes. */
  private freeIdleBuffers(): void {
    const pool = this.bufferManager;
    if (pool.numBytesAllocated - pool.numBytesUsed <= MOST_IDLE) return;
    for (const idle of (pool['freeBuffers'] as Map<string, GPUBuffer[]>).values())
      for (const buffer of idle.splice(0)) buffer.destroy();
    pool.numBytesAllocated = pool.numBytesUsed;
  }
}

/** From this depth, TensorFlow.js may split a product with `MatMulSplitKProgram`. */
const SPLIT_DEPTH = 2000;
const ITS_OWN_CHOICE = -1;

const { kernelFunc: multiply, ...product } = tf.getKernel(tf.BatchMatMul, 'webgpu')!;
tf.unregisterKernel(tf.BatchMatMul, 'webgpu');
tf.registerKernel({
  ...product,
  kernelFunc(call) {
    // In 4.22 the split program reads a transposed B four values at a time, along the wrong axis.
    const isUnsafe = call.attrs!.transposeB && (call.inputs.b as tf.TensorInfo).shape.at(-1)! >= SPLIT_DEPTH;
    // The other programs spread a small product over thousands of threads, which software runs one by one.
    const isPacked = isUnsafe || (call.backend as CheckedBackend).isSoftware;
    const program = isPacked ? webgpu_util.MatMulProgramType.MatMulPackedProgram : ITS_OWN_CHOICE;
    tf.env().set('WEBGPU_MATMUL_PROGRAM_TYPE', program);
    return multiply(call);
  },
});
