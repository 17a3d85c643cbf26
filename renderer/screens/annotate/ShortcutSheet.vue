<script setup lang="ts">
import AppDialog from '../../components/AppDialog.vue';
import { capOf, type CommandName, COMMANDS, GROUPS } from './commands.ts';
import { t } from './messages.ts';
import { usePanel } from './workbench.ts';

const open = usePanel('shortcuts');
const namesIn = (group: object) => Object.keys(group) as CommandName[];
</script>

<template>
  <AppDialog v-model="open" :title="t('shortcuts.title')" wide>
    <div class="columns">
      <section v-for="(group, title) in GROUPS" :key="title">
        <h3>{{ t(`shortcuts.${title}`) }}</h3>
        <dl>
          <div v-for="name in namesIn(group)" :key="name">
            <dt>{{ t(`commands.${name}`) }}</dt>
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
