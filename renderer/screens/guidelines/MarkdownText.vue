<script setup lang="ts">
import { h, type VNodeChild } from 'vue';
import type { Cutting } from '../../../src/text/cutting.ts';
import CuttingText from '../search/CuttingText.vue';
import type { Node } from './markdown.ts';

/** `matched` is an example to point out. */
const props = defineProps<{ nodes: Node[]; tag?: string; matched?: Cutting }>();

function draw(node: Node): VNodeChild {
  if (typeof node === 'string') return node;
  if ('tag' in node) return h(node.tag, node.attributes, node.children.map(draw));
  return h(CuttingText, {
    cutting: node.example,
    class: ['example', { matched: node.example === props.matched }],
  });
}
const Content = () => props.nodes.map(draw);
</script>

<template>
  <component :is="tag ?? 'div'" class="markdown"><Content /></component>
</template>

<style scoped>
.markdown {
  overflow-wrap: anywhere;
}
.markdown :deep(:is(p, ul, ol, pre, table, blockquote):not(:first-child)) {
  margin-top: 0.5em;
}
.markdown :deep(:is(ul, ol)) {
  padding-inline-start: 1.4em;
}
.markdown :deep(li) {
  margin: 0.2em 0;
}
.markdown :deep(.example) {
  padding: 1px 7px;
  border-radius: 4px;
  background: var(--sunken);
  font-size: 1.1em;
}
.markdown :deep(.matched) {
  background: var(--accent-soft);
  outline: 1px solid var(--accent);
}
.markdown :deep(pre) {
  padding: 8px 12px;
  border-radius: var(--radius);
  background: var(--sunken);
  white-space: pre-wrap;
}
.markdown :deep(blockquote) {
  margin-inline: 0;
  margin-bottom: 0;
  padding-inline-start: 12px;
  border-inline-start: 3px solid var(--line);
}
.markdown :deep(table) {
  border-collapse: collapse;
}
.markdown :deep(:is(th, td)) {
  padding: 4px 10px;
  border: 1px solid var(--line);
  text-align: start;
}
</style>
