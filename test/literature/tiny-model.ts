import { Random } from '../../common/random.js';

const [WIDTH, HIDDEN, ALIGNMENT] = [32, 32, 32];
const TYPES = { uint32: 4, int32: 5, float32: 6, bool: 7, string: 8, array: 9 };
const SPECIAL = ['<unk>', '<s>', '</s>'];

/** Left to chance, it would hardly ever end a string or a list. */
const LIKED = { '"': 4, ']': 2, '{': 3, ',': 1, '}': 6 };

/** The server refuses output that is not UTF-8, or that escapes half a character. */
function logitOf(token) {
  const character = String.fromCharCode(token - SPECIAL.length);
  return token >= SPECIAL.length && /[\\\x7f-\xff]/.test(character) ? -100 : (LIKED[character] ?? 0);
}

/** The first dimension outweighs the rest in every token, and so sets the logits whatever the prompt. */
const FIRST_DIMENSION = {
  token_embd: () => 100,
  output_norm: () => 1,
  output: (token) => logitOf(token) / Math.sqrt(WIDTH),
};

const bytes = (Kind, values) => Buffer.from(Kind.from(values).buffer);
const uint32 = (value) => bytes(Uint32Array, [value]);
const uint64 = (value) => bytes(BigUint64Array, [BigInt(value)]);
const string = (text) => Buffer.concat([uint64(Buffer.byteLength(text)), Buffer.from(text)]);
const ENCODERS = {
  uint32,
  string,
  bool: (value) => bytes(Uint8Array, [value]),
  int32: (value) => bytes(Int32Array, [value]),
  float32: (value) => bytes(Float32Array, [value]),
};

function entry([key, type, value]) {
  const encoded = Array.isArray(value)
    ? [uint32(TYPES.array), uint32(TYPES[type]), uint64(value.length), ...value.map(ENCODERS[type])]
    : [uint32(TYPES[type]), ENCODERS[type](value)];
  return Buffer.concat([string(key), ...encoded]);
}

/** A GGUF file of a one-layer Llama with random weights, whose tokens are the 256 bytes. */
export function tinyModel() {
  const random = new Random(1);
  const tokens = [
    ...SPECIAL,
    ...Array.from({ length: 256 }, (_, byte) => `<0x${byte.toString(16).toUpperCase().padStart(2, '0')}>`),
  ];
  const metadata = [
    ['general.architecture', 'string', 'llama'],
    ['llama.context_length', 'uint32', 32768],
    ['llama.embedding_length', 'uint32', WIDTH],
    ['llama.feed_forward_length', 'uint32', HIDDEN],
    ['llama.block_count', 'uint32', 1],
    ['llama.attention.head_count', 'uint32', 1],
    ['llama.attention.layer_norm_rms_epsilon', 'float32', 1e-5],
    ['tokenizer.ggml.model', 'string', 'llama'],
    ['tokenizer.ggml.add_space_prefix', 'bool', false],
    ['tokenizer.ggml.tokens', 'string', tokens],
    ['tokenizer.ggml.scores', 'float32', tokens.map(() => 0)],
    ['tokenizer.ggml.token_type', 'int32', tokens.map((_, at) => [2, 3, 3][at] ?? 6)],
  ];
  const shapes = {
    token_embd: [WIDTH, tokens.length],
    output_norm: [WIDTH],
    output: [WIDTH, tokens.length],
    ...Object.fromEntries(['attn_norm', 'ffn_norm'].map((name) => [`blk.0.${name}`, [WIDTH]])),
    ...Object.fromEntries(
      ['attn_q', 'attn_k', 'attn_v', 'attn_output', 'ffn_gate', 'ffn_up', 'ffn_down'].map((name) => [
        `blk.0.${name}`,
        [WIDTH, HIDDEN],
      ]),
    ),
  };
  let offset = 0;
  const tensors = Object.entries(shapes).map(([name, shape]) => {
    const data = bytes(
      Float32Array,
      Array.from({ length: shape.reduce((a, b) => a * b) }, (_, at) =>
        at % WIDTH === 0 && name in FIRST_DIMENSION
          ? FIRST_DIMENSION[name](at / WIDTH)
          : random.between(-100, 100) / 1000,
      ),
    );
    const description = Buffer.concat([
      string(`${name}.weight`),
      uint32(shape.length),
      ...shape.map(uint64),
      uint32(0),
      uint64(offset),
    ]);
    offset += data.length;
    return { description, data };
  });
  const header = Buffer.concat([
    ...[Buffer.from('GGUF'), uint32(3), uint64(tensors.length), uint64(metadata.length)],
    ...metadata.map(entry),
    ...tensors.map(({ description }) => description),
  ]);
  const padding = Buffer.alloc((ALIGNMENT - (header.length % ALIGNMENT)) % ALIGNMENT);
  return Buffer.concat([header, padding, ...tensors.map(({ data }) => data)]);
}
