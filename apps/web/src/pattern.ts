export { Pattern } from "./index.js";
