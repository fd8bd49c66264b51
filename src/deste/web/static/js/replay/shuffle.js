/** The committed shuffle, as docs/records.md specifies it. */

import { bigEndian, fromHex, sha256, toHex } from "../lib/sha256.js";

const VERSION_TAG = "deste-shuffle-1";
const CARDS = [..."23456789TJQKA"].flatMap((rank) => [..."CDHS"].map((suit) => rank + suit));

/** @param {string} text */
function utf8(text) {
  return [...new TextEncoder().encode(text)];
}

/** @param {string} secret in hexadecimal */
export function commitmentOf(secret) {
  return toHex(sha256(fromHex(secret)));
}

/** @param {string} secret in hexadecimal @param {string[]} entropy @param {number} number 0 is the seat draw's deck */
export function shuffledDeck(secret, entropy, number) {
  const contributions = entropy.map(utf8).flatMap((bytes) => [...bigEndian(bytes.length), ...bytes]);
  const prefix = [
    utf8(VERSION_TAG),
    fromHex(secret),
    bigEndian(entropy.length),
    contributions,
    bigEndian(number),
  ].flat();
  const cards = [...CARDS];
  let size = cards.length;
  for (let block = 0; size > 1; block++) {
    for (const byte of sha256([...prefix, ...bigEndian(block)])) {
      // The highest bytes would favour low positions.
      if (size === 1 || byte >= 256 - (256 % size)) continue;
      const other = byte % size--;
      [cards[size], cards[other]] = [cards[other], cards[size]];
    }
  }
  return cards;
}
