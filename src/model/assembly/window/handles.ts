import { Lexicon } from '../base/lexicon';
import { hashGrams } from '../features';
import { textAt } from '../base/json';
import { Features } from './features';
import { Layers } from './layers';
import { Network } from './network';
import { Table, typesIn } from './table';
import { knownWords, WordList } from './word-list';

// The trainer builds a network of these parts itself, and holds them by address. So it finds its features with the
// very code that the engine runs.

export function newLexicon(units: usize, length: i32): Lexicon {
  return new Lexicon(units, length);
}

export function matchesOf(lexicon: Lexicon): usize {
  return lexicon.matches;
}

export function findInLexicon(lexicon: Lexicon, cells: usize, count: i32): i32 {
  return lexicon.find(cells, count);
}

export function getFromLexicon(lexicon: Lexicon, cells: usize, length: i32): i32 {
  return lexicon.get(cells, length);
}

export function newWordList(lexicon: Lexicon, sets: usize, length: i32, classes: i32): WordList {
  return new WordList(lexicon, sets, length, classes);
}

export function newKnownWords(lexicon: Lexicon, counts: usize): WordList {
  return knownWords(lexicon, counts);
}

export function newTable(shape: usize, width: i32, keys: usize, count: i32, words: WordList | null): Table {
  return new Table(shape, width, keys, count, words);
}

export function sizeOfTable(table: Table): i32 {
  return table.size;
}

export function rowsOfTable(table: Table): usize {
  return table.rows;
}

export function featuresOfTable(table: Table): usize {
  return table.features.at;
}

export function foundInTable(table: Table): i32 {
  return table.found;
}

export function setFoundInTable(table: Table, count: i32): void {
  table.found = count;
}

export function loadRows(table: Table, bytes: usize, scales: usize, count: i32): void {
  table.load(bytes, scales, count);
}

/** Writes the key of the n-gram that starts at each cell. The pattern is a JSON string. */
export function keysOfGrams(pattern: usize, cells: usize, count: i32, keys: usize): void {
  const places = textAt(pattern);
  hashGrams(cells, count, places.length, typesIn(places), keys);
}

export function newFeatures(width: i32): Features {
  return new Features(width);
}

export function addTable(features: Features, table: Table): void {
  features.add(table);
}

export function cellsOfFeatures(features: Features): usize {
  return features.cells;
}

export function sumsOfFeatures(features: Features, isLinear: bool): usize {
  return isLinear ? features.scores : features.input;
}

export function startOfTable(features: Features, table: Table): usize {
  return features.startOf(table);
}

export function startBlock(features: Features, count: i32): i32 {
  return features.start(count);
}

export function findWordFeatures(features: Features, known: i32): void {
  features.findWords(known);
}

export function findGramFeatures(features: Features): void {
  features.findGrams();
}

export function sumFeatures(features: Features): void {
  features.sum();
}

export function newLayers(features: Features): Layers {
  return new Layers(features);
}

export function addLayer(layers: Layers, dilation: i32, weights: usize, bias: usize): void {
  layers.add(dilation, weights, bias);
}

export function newNetwork(layers: Layers, weights: usize, bias: usize): Network {
  return new Network(layers, weights, bias);
}

export function scoreCells(network: Network, cells: usize, count: i32, scores: usize): void {
  network.score(cells, count, scores);
}
