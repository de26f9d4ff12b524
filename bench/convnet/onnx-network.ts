// The two-stage network as an ONNX graph, with random weights. Only its speed is used.
import { range } from 'd3-array';
import schema from '../../node_modules/onnxruntime-web/lib/onnxjs/ort-schema/protobuf/onnx.js';
import { seeded } from '../common/pictures.ts';

const { AttributeProto, ModelProto, TensorProto } = schema.onnx;
const { FLOAT, INT64 } = TensorProto.DataType;

export const SIDE = 143;

/** ONNX has no connection table, so these are the ways to write one. */
export const TABLES = ['a dense layer with zeros', 'a group for each output', 'a group for each four inputs'] as const;

class Graph {
  readonly node: object[] = [];
  readonly initializer: object[] = [];
  private readonly random = seeded(1);

  private name(): string {
    return `value${this.node.length + this.initializer.length}`;
  }

  weights(dims: number[], offset = -0.5): string {
    const name = this.name();
    const length = dims.reduce((product, size) => product * size);
    const values = Float32Array.from({ length }, () => (this.random() + offset) / 8);
    this.initializer.push({ name, dims, dataType: FLOAT, rawData: new Uint8Array(values.buffer) });
    return name;
  }

  integers(int64Data: number[]): string {
    const name = this.name();
    this.initializer.push({ name, dims: [int64Data.length], dataType: INT64, int64Data });
    return name;
  }

  add(opType: string, input: string[], attributes: Record<string, number | number[]> = {}): string {
    const output = this.name();
    const { INT, INTS } = AttributeProto.AttributeType;
    const attribute = Object.entries(attributes).map(([name, value]) =>
      Array.isArray(value) ? { name, type: INTS, ints: value } : { name, type: INT, i: value },
    );
    this.node.push({ opType, input, output: [output], attribute });
    return output;
  }
}

/** As midfea does it: across the maps first, then a separable blur of that one map. */
function localMean(graph: Graph, maps: string): string {
  const mean = graph.add('ReduceMean', [maps], { axes: [1] });
  const across = graph.add('Conv', [mean, graph.weights([1, 1, 1, 9], 0.5)], { pads: [0, 4, 0, 4] });
  return graph.add('Conv', [across, graph.weights([1, 1, 9, 1], 0.5)], { pads: [4, 0, 4, 0] });
}

function normalise(graph: Graph, maps: string): string {
  const centred = graph.add('Sub', [maps, localMean(graph, maps)]);
  const deviation = graph.add('Sqrt', [localMean(graph, graph.add('Mul', [centred, centred]))]);
  const divisor = graph.add('Max', [deviation, graph.add('GlobalAveragePool', [deviation])]);
  return graph.add('Mul', [centred, graph.add('Reciprocal', [divisor])]);
}

function finishStage(graph: Graph, responses: string, maps: number, pool: number, stride: number): string {
  const codes = graph.add('Mul', [graph.add('Tanh', [responses]), graph.weights([maps, 1, 1], 0.5)]);
  const normalised = normalise(graph, graph.add('Abs', [codes]));
  return graph.add('AveragePool', [normalised], { kernel_shape: [pool, pool], strides: [stride, stride] });
}

function secondLayer(graph: Graph, input: string, table: (typeof TABLES)[number]): string {
  const scatter = (count: number, among: number) => graph.integers(range(count).map((index) => (index * 37) % among));
  if (table === TABLES[0]) return graph.add('Conv', [input, graph.weights([256, 64, 9, 9])]);
  if (table === TABLES[1]) {
    const sources = graph.add('Gather', [input, scatter(256 * 16, 64)], { axis: 1 });
    return graph.add('Conv', [sources, graph.weights([256, 16, 9, 9])], { group: 256 });
  }
  const parts = graph.add('Conv', [input, graph.weights([1024, 4, 9, 9])], { group: 16 });
  const sorted = graph.add('Gather', [parts, scatter(1024, 1024)], { axis: 1 });
  const stacked = graph.add('Reshape', [sorted, graph.integers([4, 256, 18, 18])]);
  return graph.add('ReduceSum', [stacked, graph.integers([0])]);
}

/** From a grey picture named `input` to the scores of 102 classes. */
export function onnxNetwork(table: (typeof TABLES)[number]): Uint8Array {
  const graph = new Graph();
  const responses = graph.add('Conv', [normalise(graph, 'input'), graph.weights([64, 1, 9, 9])]);
  const first = finishStage(graph, responses, 64, 10, 5);
  const second = finishStage(graph, secondLayer(graph, first, table), 256, 6, 4);
  const logits = graph.add('MatMul', [graph.add('Flatten', [second]), graph.weights([4096, 102])]);
  const scores = graph.add('Softmax', [logits]);
  const tensor = (name: string, dims: number[]) => ({
    name,
    type: { tensorType: { elemType: FLOAT, shape: { dim: dims.map((dimValue) => ({ dimValue })) } } },
  });
  const { node, initializer } = graph;
  const [input, output] = [[tensor('input', [1, 1, SIDE, SIDE])], [tensor(scores, [1, 102])]];
  const model = {
    irVersion: 8,
    opsetImport: [{ version: 13 }],
    graph: { name: 'convnet', node, initializer, input, output },
  };
  return ModelProto.encode(model).finish();
}
