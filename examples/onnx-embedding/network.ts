// A tiny ONNX network, built here so that the example needs no download. Use a pretrained one in its place.
import protobuf from 'protobufjs';

export const side = 16;
const units = 32;

// The part of onnx.proto that this network needs.
const { root } = protobuf.parse(`
  message Model { optional int64 version = 1; optional Graph graph = 7; repeated Operators operators = 8; }
  message Operators { optional int64 version = 2; }
  message Graph {
    repeated Node nodes = 1; optional string name = 2; repeated Weights weights = 5;
    repeated Value inputs = 11; repeated Value outputs = 12;
  }
  message Node { repeated string inputs = 1; repeated string outputs = 2; optional string operator = 4; }
  message Weights { repeated int64 shape = 1; optional int32 type = 2; repeated float data = 4; optional string name = 8; }
  message Value { optional string name = 1; optional Type type = 2; }
  message Type { optional TensorType tensor = 1; }
  message TensorType { optional int32 element = 1; }
`);

/** One dense layer of fixed waves over the picture, and tanh. */
export function buildNetwork(): Uint8Array {
  const float = 1;
  const inputs = side * side * 3;
  const data = Array.from({ length: inputs * units }, (_, i) => {
    const [input, unit] = [Math.floor(i / units), i % units];
    return input % 3 === unit % 3 ? Math.cos((input * Math.floor(unit / 3) * Math.PI) / inputs) / side ** 2 : 0;
  });
  const value = (name: string) => ({ name, type: { tensor: { element: float } } });
  const graph = {
    name: 'waves',
    inputs: [value('picture')],
    outputs: [value('embedding')],
    weights: [{ name: 'waves', type: float, shape: [inputs, units], data }],
    nodes: [
      { operator: 'Flatten', inputs: ['picture'], outputs: ['row'] },
      { operator: 'MatMul', inputs: ['row', 'waves'], outputs: ['sums'] },
      { operator: 'Tanh', inputs: ['sums'], outputs: ['embedding'] },
    ],
  };
  return root
    .lookupType('Model')
    .encode({ version: 8, operators: [{ version: 17 }], graph })
    .finish();
}
