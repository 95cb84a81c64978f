// Short names for the messages of proto/sortie/v1, as the engine gives them. `./run lint` writes schema.d.ts.
/** @import * as v1 from "./schema.js" */

/** An optional seat that is not there. */
export const NO_SEAT = /** @type {number} */ (-1);

/** @typedef {Required<v1.Envelope>} Bodies */
/** @typedef {v1.Member} Member */
/** @typedef {v1.Team} Team */
/** @typedef {{x: number, y: number}} Point */
/** @typedef {v1.ThingView} Thing */
/** @typedef {v1.SeatView} Seat */
/** @typedef {v1.View} View */
/** @typedef {v1.Event} GameEvent */
/** @typedef {v1.ExplosionView} Layout */
/** @typedef {v1.Mission} Mission */
/** @typedef {v1.FilmFrame} Frame */
