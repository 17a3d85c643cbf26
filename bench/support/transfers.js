// Watches what passes between TensorFlow.js and its device. It is JavaScript so that any build's trainer can preload it.
import { writeFileSync } from 'node:fs';
import * as tf from '@tensorflow/tfjs-core';

/** Calls `count('read' | 'upload', bytes)` for each transfer of the current back end, `webgpu` or `native`. */
export function watchTransfers(count) {
  const backend = tf.backend();
  const before = (owner, name, note) => {
    const original = owner[name].bind(owner);
    owner[name] = (...args) => (note(...args), original(...args));
  };
  if (backend.binding) {
    // The binding's own methods cannot be replaced.
    const { binding } = backend;
    backend.binding = Object.create(binding, {
      tensorDataSync: {
        value(id) {
          const values = binding.tensorDataSync(id);
          count('read', values.byteLength);
          return values;
        },
      },
      createTensor: {
        value: (shape, type, values) => (
          count('upload', values.byteLength),
          binding.createTensor(shape, type, values)
        ),
      },
    });
  } else if (backend.getBufferData) {
    before(backend, 'getBufferData', ({ size }) => count('read', size));
    before(backend, 'uploadToGPU', (id) => {
      const { resource, values } = backend.tensorMap.get(id);
      if (!resource && values) count('upload', values.byteLength);
    });
  }
}

// Preloaded into a trainer, it writes the totals from the run's start to its result.
if (process.env.TRANSFERS_FILE && process.argv[1].endsWith('trainer.js')) {
  const totals = { steps: 0, reports: 0, read: 0, readBytes: 0, upload: 0, uploadBytes: 0, readBetween: 0 };
  let unreported = 0;
  const engine = tf.engine();
  const [send, gradients] = [process.send.bind(process), engine.gradients.bind(engine)];
  engine.gradients = (...args) => {
    totals.steps++;
    totals.readBetween += unreported;
    unreported = 0;
    return gradients(...args);
  };
  process.send = (message, ...rest) => {
    if (message.type === 'start') {
      watchTransfers((kind, bytes) => {
        totals[kind]++;
        totals[`${kind}Bytes`] += bytes;
        unreported += +(kind === 'read');
      });
    }
    if (message.type === 'point') [totals.reports, unreported] = [totals.reports + 1, 0];
    if (message.type === 'done') writeFileSync(process.env.TRANSFERS_FILE, JSON.stringify(totals));
    return send(message, ...rest);
  };
}
