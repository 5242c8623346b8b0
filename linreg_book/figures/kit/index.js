// What a figure may use. A figure imports the kit only from here, because the bundler replaces this
// file with the global `linregKit`, and so all the figures on a page share one copy.
export { append, update } from "../../web/dom.js";
export { format, formatSum, percent } from "../../web/format.js";
export { button, choice, nearest, slider } from "./controls.js";
export { shown } from "./figure.js";
export { drag } from "./handle.js";
export { mounts, startFigures, widget } from "./hosts.js";
export { matrix } from "./matrix.js";
export { player } from "./player.js";
export { ElementPool } from "./pool.js";
export { padded } from "./scale.js";
export {
  contours,
  eigenAxes,
  lineHandles,
  penaltyContact,
  pointHandles,
  startHandle,
  trail,
  upTo,
  weightAxes,
  zeroLines,
} from "./scenes.js";
