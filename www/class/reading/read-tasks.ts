export type ReadTasks = { read(name: string, bytes: Uint8Array): Promise<{ text: string; words: number }> };

export function readTasks(read: (name: string, bytes: Uint8Array) => Promise<string>): ReadTasks {
  return {
    async read(name, bytes) {
      const text = await read(name, bytes);
      let words = 0;
      for (const word = /\S+/g; word.test(text);) words++;
      return { text, words };
    },
  };
}
