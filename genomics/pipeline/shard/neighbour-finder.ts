export class NeighbourFinder {
  constructor(..._: unknown[]) {}
  jointEffects(..._: unknown[]): null {
    return null;
  }
}
