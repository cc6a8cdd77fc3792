// The package's public names. Start with createScree.

export { type ErrorCode, ScreeError } from './error.js';
export { CollisionFeed, Feed } from './feed.js';
export { Fracture, PendingFracture } from './fracture.js';
export { groupByMaterial } from './groups.js';
export { Level, Volume } from './level.js';
export { Map2D } from './map.js';
export { Pattern } from './pattern.js';
export { Piece } from './piece.js';
export { Pieces } from './pieces.js';
export { Resource } from './resource.js';
export { createScree, Scree } from './scree.js';
export { Solid } from './solid.js';
export { Structure } from './structure.js';
export { Ground, Terrain } from './terrain.js';
export { Snapshot, World } from './world.js';

export type * from './types/fracture.js';
export type * from './types/geometry.js';
export type * from './types/level.js';
export type * from './types/results.js';
export type * from './types/scree.js';
export type * from './types/terrain.js';
export type * from './types/world.js';
