import { hash, randomInt } from "node:crypto";

const ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

function randomId(length: number): string {
  return Array.from({ length }, () => ALPHABET[randomInt(ALPHABET.length)]).join("");
}

/** 119 random bits, since a race's id is also the address of its replay. */
export function newGameId(): string {
  return randomId(20);
}

export function newPlayerId(): string {
  return randomId(10);
}

/** A short, fixed-length name for any text. */
export function digest(text: string): string {
  return hash("sha256", text, "base64url").slice(0, 16);
}

/** The id of the one game that these parts call for, so that a job that runs twice opens one. */
export function derivedGameId(...parts: readonly (string | number)[]): string {
  return hash("sha256", JSON.stringify(parts), "base64").replace(/\W/g, "").slice(0, 20);
}

/** Likewise the id of the one guest that a request admits. */
export function derivedPlayerId(...parts: readonly string[]): string {
  return derivedGameId(...parts).slice(0, 10);
}
