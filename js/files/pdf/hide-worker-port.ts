// When pdf.js loads in a Web Worker it takes that worker for its own: it listens to every message and
// posts one. It tells by `postMessage`, which is therefore hidden until the modules have been evaluated.
if ("WorkerGlobalScope" in globalThis) {
  const { postMessage } = globalThis;
  Object.assign(globalThis, { postMessage: undefined });
  queueMicrotask(() => Object.assign(globalThis, { postMessage }));
}

export {};
