import { MAX_LIST_LENGTH, MAX_NBT_DEPTH } from '../limits';

/** The tags to keep, by name or `*` for any: `true` keeps all that is in one. A list's applies to every item. */
export interface Selection {
  readonly [name: string]: Selection | true;
}

const END = 0;
const STRING = 8;
const LIST = 9;
const COMPOUND = 10;
const INT_ARRAY = 11;
const LAST_TYPE = 12;
/** Both by tag type: the size of a number, and of an array's item. */
const NUMBER_BYTES = [0, 1, 2, 4, 8, 4, 8, 0, 0, 0, 0, 0, 0] as const;
const ITEM_BYTES = [0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 4, 8] as const;

type Keep = Selection | boolean;

class Screen {
  private at = 0;
  private output = Buffer.allocUnsafe(4096);
  private written = 0;
  private values = 0;

  constructor(
    private readonly input: Buffer,
    private readonly maxValues: number,
  ) {}

  document(selection: Selection): Buffer {
    if (this.input[0] !== COMPOUND) throw new Error('the data is not NBT');
    this.pass(1, true);
    this.string(true);
    this.checkName(3);
    this.compound(selection, 1);
    return this.output.subarray(0, this.written);
  }

  private value(type: number, keep: Keep, depth: number): void {
    if (depth > MAX_NBT_DEPTH) throw new Error(`NBT is nested deeper than the limit of ${MAX_NBT_DEPTH}`);
    if (keep && ++this.values > this.maxValues) {
      throw new Error(`NBT holds more values than the limit of ${this.maxValues}`);
    }
    if (type === COMPOUND) this.compound(keep, depth);
    else if (type === LIST) this.list(keep, depth);
    else if (type === STRING) this.string(keep);
    else if (NUMBER_BYTES[type]) this.pass(NUMBER_BYTES[type], keep);
    else this.array(ITEM_BYTES[type]!, keep);
  }

  private compound(keep: Keep, depth: number): void {
    for (let type = this.type(); type !== END; type = this.type()) {
      const start = this.at;
      this.string(false);
      const keepChild = typeof keep === 'boolean' ? keep : this.choose(keep, start + 2);
      if (keepChild) {
        this.checkName(start + 2);
        this.writeType(type);
        this.copyFrom(start);
      }
      this.value(type, keepChild, depth + 1);
    }
    if (keep) this.writeType(END);
  }

  private checkName(start: number): void {
    for (let at = start; at < this.at; at++) if (this.input[at] === 0) throw new Error("an NBT tag's name is garbled");
  }

  private choose(selection: Selection, nameStart: number): Keep {
    const name = this.input.toString('latin1', nameStart, this.at);
    return Object.hasOwn(selection, name) ? selection[name]! : (selection['*'] ?? false);
  }

  private list(keep: Keep, depth: number): void {
    const type = this.type();
    const length = this.length();
    if (length > MAX_LIST_LENGTH) throw new Error(`an NBT list of ${length} is over the limit of ${MAX_LIST_LENGTH}`);
    if (type === END && length > 0) throw new Error('an NBT list has items but no type');
    if (keep) {
      this.writeType(type);
      this.writeInt(length);
    }
    for (let item = 0; item < length; item++) this.value(type, keep, depth + 1);
  }

  private array(itemBytes: number, keep: Keep): void {
    const start = this.pass(this.length() * itemBytes, false);
    if (keep) for (const word of [3, itemBytes, start, this.at]) this.writeInt(word);
  }

  private string(keep: Keep): void {
    const start = this.pass(2, keep);
    this.pass((this.input[start]! << 8) | this.input[start + 1]!, keep);
  }

  private type(): number {
    const type = this.input[this.pass(1, false)]!;
    if (type > LAST_TYPE) throw new Error(`NBT has a tag of unknown type ${type}`);
    return type;
  }

  private length(): number {
    const length = this.input.readInt32BE(this.pass(4, false));
    if (length < 0) throw new Error(`NBT has a negative length, ${length}`);
    return length;
  }

  /** Moves over some bytes of input, and returns where they start. */
  private pass(bytes: number, keep: Keep): number {
    const start = this.at;
    if (bytes > this.input.length - start) throw new Error('NBT is cut short');
    this.at += bytes;
    if (keep) this.copyFrom(start);
    return start;
  }

  private copyFrom(start: number): void {
    this.reserve(this.at - start);
    // Most runs are a few bytes long, where a loop beats `Buffer.copy`.
    for (let at = start; at < this.at; at++) this.output[this.written++] = this.input[at]!;
  }

  private writeType(type: number): void {
    this.reserve(1);
    this.output[this.written++] = ITEM_BYTES[type] ? INT_ARRAY : type;
  }

  private writeInt(value: number): void {
    this.reserve(4);
    this.written = this.output.writeInt32BE(value, this.written);
  }

  private reserve(bytes: number): void {
    if (this.written + bytes <= this.output.length) return;
    const larger = Buffer.allocUnsafe(2 * (this.written + bytes));
    this.output.copy(larger, 0, 0, this.written);
    this.output = larger;
  }
}

/**
 * Makes a document safe and cheap for a decoder that trusts its input and boxes every number. It checks each length
 * and the limits, and returns a copy with only the selected tags. Arrays stay where they are: each is replaced by an
 * int array of three, which holds its item size in bytes, and its start and end in `input`.
 */
export function screenNbt(input: Buffer, selection: Selection, maxValues: number): Buffer {
  return new Screen(input, maxValues).document(selection);
}
