export { Solid } from "./index.js";
