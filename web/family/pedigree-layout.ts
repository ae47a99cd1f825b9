import { Graph, layout } from '@dagrejs/dagre';
import type { Person } from '../../storage/cases/case.js';

export type Relative = Pick<Person, 'id' | 'proband' | 'sex' | 'affected' | 'mother' | 'father'>;

export const SYMBOL = 28;
/** The room for a symbol with its name below. */
const CELL = { width: 84, height: 50 };
const ROW_GAP = 12;

export interface PedigreeLayout {
  width: number;
  height: number;
  /** The centre of each person's symbol. */
  places: { person: Relative; x: number; y: number }[];
  /** SVG paths. */
  lines: string[];
}

interface Sibship {
  parents: string[];
  children: string[];
}

function sibshipsOf(people: Relative[]): Sibship[] {
  const byParents = new Map<string, Sibship>();
  for (const { id, father, mother } of people) {
    const parents = people.map((other) => other.id).filter((other) => other === father || other === mother);
    const key = JSON.stringify(parents);
    if (parents.length > 0)
      byParents.set(key, { parents, children: [...(byParents.get(key)?.children ?? []), id] });
  }
  return [...byParents.values()];
}

/** The person and all their ancestors. */
function lineageOf(people: Relative[], id: string): Set<string> {
  const found = new Set([id]);
  for (const member of found) {
    const person = people.find((other) => other.id === member);
    for (const parent of [person?.father, person?.mother]) if (parent) found.add(parent);
  }
  return found;
}

function areRelated(people: Relative[], [one, other]: string[]): boolean {
  return [...lineageOf(people, one)].some((ancestor) => lineageOf(people, other).has(ancestor));
}

/** Generations go down the page. Each sibship is a node of its own between the parents and the children. */
export function layOutPedigree(people: Relative[]): PedigreeLayout {
  const sibships = sibshipsOf(people);
  const graph = new Graph().setGraph({ nodesep: 8, ranksep: ROW_GAP, marginx: 2, marginy: 4 });
  const nodeOf = (id: string): string => `person ${id}`;
  for (const { id } of people.toSorted((a, b) => Number(b.sex === 'male') - Number(a.sex === 'male')))
    graph.setNode(nodeOf(id), { ...CELL });
  sibships.forEach(({ parents, children }, index) => {
    graph.setNode(`sibship ${index}`, { width: 1, height: 1 });
    for (const parent of parents) graph.setEdge(nodeOf(parent), `sibship ${index}`, {});
    for (const child of children) graph.setEdge(`sibship ${index}`, nodeOf(child), {});
  });
  layout(graph);

  const places = people.map((person) => {
    const { x, y } = graph.node(nodeOf(person.id));
    return { person, x, y: y - (CELL.height - SYMBOL) / 2 };
  });
  const placeOf = (id: string): (typeof places)[number] => places.find(({ person }) => person.id === id)!;
  const lines = sibships.flatMap(({ parents, children }, index) => {
    const { y } = graph.node(`sibship ${index}`);
    const [left, right = left] = parents.map(placeOf).sort((a, b) => a.x - b.x);
    const middle = (left.x + right.x) / 2;
    const areNeighbours =
      left !== right &&
      left.y === right.y &&
      !places.some((other) => other.y === left.y && other.x > left.x && other.x < right.x);
    // A line between partners must not run through someone else, so it then goes round below the names.
    const level = areNeighbours ? left.y : y - ROW_GAP / 2;
    const drops = areNeighbours
      ? []
      : [left, right].map((parent) => `M${parent.x} ${parent.y + CELL.height - SYMBOL / 2}V${level}`);
    const isConsanguineous = parents.length === 2 && areRelated(people, parents);
    return [
      ...drops,
      ...(isConsanguineous ? [level, level - 4] : [level]).map((at) => `M${left.x} ${at}H${right.x}`),
      ...children.map(placeOf).map((child) => `M${middle} ${level}V${y}H${child.x}V${child.y}`),
    ];
  });
  const { width, height } = graph.graph();
  return { width, height, places, lines };
}
