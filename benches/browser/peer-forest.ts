// Runs in the page. Gives ml-random-forest the very trees that we grew: its own training takes
// time in the square of the rows, and would grow other trees.
import { RandomForestClassifier } from 'ml-random-forest';

/** See src/forest/packed.rs. */
export interface Packed {
  features: number;
  shape: number[];
  thresholds: number[];
  leaves: number[];
}

type PeerNode = Record<string, unknown>;

export function toPeer({ features, shape, thresholds, leaves }: Packed): RandomForestClassifier {
  const nodes = shape.map((): PeerNode => ({}));
  const roots: PeerNode[] = [];
  const [threshold, leaf] = [thresholds.values(), leaves.values()];
  const take = (values: Iterator<number>): number => values.next().value;
  let child = 0;
  for (const [index, node] of nodes.entries()) {
    if (index === child) {
      roots.push(node);
      child += 1;
    }
    const code = shape[index] ?? 0;
    if (code > 0) {
      const [left, right] = [nodes[child], nodes[child + 1]];
      Object.assign(node, {
        splitColumn: code - 1,
        splitValue: above(take(threshold)),
        left,
        right,
      });
      child += 2;
      continue;
    }
    const weights: number[] = [];
    const classes = take(leaf);
    for (let seen = 0; seen < classes; seen++) weights[take(leaf)] = classes > 1 ? take(leaf) : 1;
    node.distribution = [Array.from(weights, (weight) => weight ?? 0)];
  }

  const columns = Array.from({ length: features }, (_, column) => column);
  const baseModel = {
    isClassifier: true,
    nEstimators: roots.length,
    indexes: roots.map(() => columns),
    estimators: roots.map((root) => ({ name: 'DTClassifier', options: {}, root })),
  };
  return RandomForestClassifier.load({ name: 'RFClassifier', baseModel } as never);
}

/** A stored threshold, raised by a hair: the peer goes left below it, and we up to it. */
function above(swappedBits: number): number {
  const view = new DataView(new ArrayBuffer(4));
  view.setUint32(0, swappedBits, true);
  const value = view.getFloat32(0);
  return value + Math.abs(value) * 1e-12 + Number.MIN_VALUE;
}
