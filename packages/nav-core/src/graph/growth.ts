/** An array of fewer words than this grows eightfold. Untouched pages cost no memory, whereas each copy costs time. */
const SMALL = 1 << 17;

export function resized(words: Int32Array, length: number): Int32Array {
  const larger = new Int32Array(length);
  larger.set(words);
  return larger;
}

/** A longer copy, whose new part is zero. */
export function grown(words: Int32Array): Int32Array {
  return resized(words, words.length * (words.length < SMALL ? 8 : 2));
}
