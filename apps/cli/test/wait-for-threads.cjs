// Loaded ahead of a check. It makes it wait for every answer of its threads, and tells how many documents they delivered.
const { writeSync } = require('node:fs');
const threads = require('node:worker_threads');

const COUNT_DESCRIPTOR = 3;
const PATIENCE_MS = 30_000;

if (threads.isMainThread) {
  const { MessageChannel, receiveMessageOnPort } = threads;
  const unanswered = new Map();
  let delivered = 0;

  threads.MessageChannel = class extends MessageChannel {
    constructor() {
      super();
      const port = this.port1;
      const post = port.postMessage.bind(port);
      port.postMessage = (message) => {
        unanswered.set(port, (unanswered.get(port) ?? 0) + 1);
        post(message);
      };
    }
  };
  threads.receiveMessageOnPort = (port) => {
    for (const end = Date.now() + PATIENCE_MS; unanswered.get(port) > 0 && Date.now() < end; ) {
      const received = receiveMessageOnPort(port);
      if (received) {
        unanswered.set(port, unanswered.get(port) - 1);
        delivered += JSON.parse(received.message).length;
        return received;
      }
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
    }
    return undefined;
  };
  process.on('exit', () => writeSync(COUNT_DESCRIPTOR, String(delivered)));
}
