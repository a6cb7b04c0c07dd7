// Writes an ONNX model. Field numbers are those of onnx.proto. A protobuf library would hold every
// weight twice, where this writes each straight into the model's bytes.

/** Bytes, or a number of bytes that are made only when the model is written. */
type Piece = Uint8Array | { length: number; make: () => ArrayBufferView };
type Message = Piece[];
type Attributes = Record<string, { int: number } | { float: number }>;

const ELEMENTS = {
  float32: { code: 1, bytes: 4 },
  uint8: { code: 2, bytes: 1 },
  int8: { code: 3, bytes: 1 },
  int32: { code: 6, bytes: 4 },
  int64: { code: 7, bytes: 8 },
};
type ElementType = keyof typeof ELEMENTS;

const MICROSOFT = "com.microsoft";
const IR_VERSION = 9;
const OPSET = 20;

const varint = (n: number): number[] =>
  n < 128 ? [n] : [128 + (n % 128), ...varint(Math.floor(n / 128))];

const sizeOf = (message: Message): number => message.reduce((sum, { length }) => sum + length, 0);

const bytesOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array =>
  new Uint8Array(buffer, byteOffset, byteLength);

function field(number: number, value: number | string | Message): Message {
  if (typeof value === "number") return [Uint8Array.of(...varint(8 * number), ...varint(value))];
  const body = typeof value === "string" ? [Buffer.from(value)] : value;
  return [Uint8Array.of(...varint(8 * number + 2), ...varint(sizeOf(body))), ...body];
}

function attribute([name, value]: [string, Attributes[string]]): Message {
  const typed =
    "int" in value
      ? [...field(3, value.int), ...field(20, 2)]
      : [Uint8Array.of(8 * 2 + 5), bytesOf(Float32Array.of(value.float)), ...field(20, 1)];
  return field(5, [...field(1, name), ...typed]);
}

function port(name: string, type: ElementType): Message {
  return [...field(1, name), ...field(2, field(1, field(1, ELEMENTS[type].code)))];
}

/** A graph in the making. Its methods take and give the names of values. */
export class OnnxGraph {
  private readonly fields: Message = field(2, "encoder");

  input(name: string, type: ElementType): string {
    this.fields.push(...field(11, port(name, type)));
    return name;
  }

  output(name: string): void {
    this.fields.push(...field(12, port(name, "float32")));
  }

  /** Constants are made in the order in which they were added, when the model is written. */
  constant(type: ElementType, shape: readonly number[], make: () => ArrayBufferView): string {
    const name = `constant${this.fields.length}`;
    const { code, bytes } = ELEMENTS[type];
    const length = shape.reduce((product, size) => product * size, bytes);
    const tensor = [
      ...shape.flatMap((size) => field(1, size)),
      ...field(2, code),
      ...field(8, name),
      ...field(9, [{ length, make }]),
    ];
    this.fields.push(...field(5, tensor));
    return name;
  }

  vector(values: Float32Array): string {
    return this.constant("float32", [values.length], () => values);
  }

  op(type: string, inputs: readonly string[], attributes: Attributes = {}, domain = ""): string {
    const name = `value${this.fields.length}`;
    const node = [
      ...inputs.flatMap((input) => field(1, input)),
      ...field(2, name),
      ...field(4, type),
      ...Object.entries(attributes).flatMap(attribute),
      ...field(7, domain),
    ];
    this.fields.push(...field(1, node));
    return name;
  }

  /** One of ONNX Runtime's own fused operators. */
  fused(type: string, inputs: readonly string[], attributes: Attributes = {}): string {
    return this.op(type, inputs, attributes, MICROSOFT);
  }

  get size(): number {
    return sizeOf(this.fields);
  }

  toBytes(): Uint8Array {
    const model = [
      ...field(1, IR_VERSION),
      ...field(8, field(2, OPSET)),
      ...field(8, [...field(1, MICROSOFT), ...field(2, 1)]),
      ...field(7, this.fields),
    ];
    const bytes = new Uint8Array(sizeOf(model));
    let at = 0;
    for (const piece of model) {
      bytes.set("make" in piece ? bytesOf(piece.make()) : piece, at);
      at += piece.length;
    }
    return bytes;
  }
}
