/**
 * The first value of a field that will hold fractions: `speed: number = DOUBLE_ZERO`. It equals 0.
 *
 * V8 stores a field that begins as a plain 0 as a small integer. At the first fraction it changes the object's hidden
 * class, throws away the code that it had optimised for the old one, and allocates a box for the number far from the
 * object. Minus zero is no small integer, so the field is a double from the start, and is overwritten in place.
 *
 * Hot code also passes fractions in such fields, because a double that is an argument or the result of a call that V8
 * does not inline is allocated on the heap.
 */
export const DOUBLE_ZERO: number = -0;
