<script setup lang="ts">
import { computed } from 'vue';
import { ROW_FIELDS } from '../../../src/text/open-fields.ts';
import { fieldsOfGroups } from '../../../src/text/standard-fields.ts';
import AppDialog from '../../components/AppDialog.vue';
import { useProject } from '../../stores/project.ts';
import { capOf, type CommandName, COMMANDS, GROUPS } from './commands.ts';
import { t } from './messages.ts';
import { usePanel } from './workbench.ts';

const open = usePanel('shortcuts');
const project = useProject();
const annotated = computed(() =>
  project.summary ? fieldsOfGroups(project.summary.standard, project.summary.annotates) : [],
);
const isListed = (name: CommandName) =>
  COMMANDS[name].fields?.some((field) => annotated.value.includes(field)) ?? true;
const namesIn = (group: object) => (Object.keys(group) as CommandName[]).filter(isListed);
const labelOf = (name: CommandName) =>
  t(
    name === 'numbered' && annotated.value.some((field) => ROW_FIELDS.includes(field))
      ? 'commands.candidate'
      : `commands.${name}`,
  );
</script>

<template>
  <AppDialog v-model="open" :title="t('shortcuts.title')" wide>
    <div class="columns">
      <section v-for="(group, title) in GROUPS" v-show="namesIn(group).length" :key="title">
        <h3>{{ t(`shortcuts.${title}`) }}</h3>
        <dl>
          <div v-for="name in namesIn(group)" :key="name">
            <dt>{{ labelOf(name) }}</dt>
            <dd>
              <kbd v-for="key in COMMANDS[name].shown ?? COMMANDS[name].keys" :key="key">{{
                capOf(key)
              }}</kbd>
            </dd>
          </div>
        </dl>
      </section>
    </div>
    <p class="muted small">{{ t('shortcuts.mouse') }}</p>
  </AppDialog>
</template>

<style scoped>
.columns {
  gap: 14px 36px;
}
h3 {
  margin-bottom: 4px;
  color: var(--muted);
}
dl div {
  display: flex;
  align-items: center;
  justify-content: space-between;
  gap: 12px;
  padding: 3px 0;
  border-top: 1px solid var(--line);
  font-size: 13px;
}
dd {
  display: flex;
  flex: none;
  gap: 4px;
}
</style>
