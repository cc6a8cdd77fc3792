export { Piece } from "./index.js";
