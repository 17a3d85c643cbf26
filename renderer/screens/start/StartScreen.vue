<script setup lang="ts">
import { ArrowRight, FolderOpen } from '@lucide/vue';
import { ref } from 'vue';
import { useRouter } from 'vue-router';
import { useAction } from '../../action.ts';
import type { InputOf } from '../../api/client.ts';
import { change, useQuery } from '../../api/query.ts';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import AppDialog from '../../components/AppDialog.vue';
import PathDialog from '../../components/PathDialog.vue';
import LanguageChoice from '../../shell/LanguageChoice.vue';
import { useProject } from '../../stores/project.ts';
import OpenPacket from '../team/packets/OpenPacket.vue';
import BackupList from '../backups/BackupList.vue';
import { t } from './messages.ts';
import NewProject from './NewProject.vue';

const project = useProject();
const router = useRouter();
const { data: home } = useQuery('projects/recent');
const browsing = ref(false);
const restoring = ref(false);

const { run: enter } = useAction(async (opening: () => Promise<unknown>) => {
  await opening();
  await router.push(project.sentences ? '/annotate' : '/import');
});

const sample = () => enter(() => change('projects/sample'));
const open = (path: string) => enter(() => change('projects/open', { path }));
const create = (input: InputOf<'projects/create'>) => enter(() => change('projects/create', input));
</script>

<template>
  <div class="page">
    <header class="row">
      <div>
        <h1>
          <span lang="ja" class="mark" aria-hidden="true">切れ<i />目</span>Kireme
        </h1>
        <p class="muted">{{ t('tagline') }}</p>
      </div>
      <LanguageChoice class="push" hide-label />
    </header>
    <div v-if="home" class="columns">
      <div class="side">
        <AppCard :title="t('sample.title')" :lead="t('sample.text')">
          <div>
            <AppButton variant="primary" :icon="ArrowRight" @click="sample">{{ t('sample.open') }}</AppButton>
          </div>
        </AppCard>
        <AppCard :title="t('recent.title')">
          <div class="row">
            <AppButton :icon="FolderOpen" @click="browsing = true">{{ t('recent.open') }}</AppButton>
            <OpenPacket />
          </div>
          <ul v-if="home.recent.length" class="plain">
            <li v-for="{ path, name } in home.recent" :key="path">
              <button type="button" class="option" @click="open(path)">
                <span class="recent"
                  ><strong class="truncate">{{ name }}</strong
                  ><span class="muted small truncate">{{ path }}</span></span
                >
                <span v-if="path === project.summary?.path" class="badge info push">{{
                  t('recent.current')
                }}</span>
              </button>
            </li>
          </ul>
          <p v-else class="muted">{{ t('recent.none') }}</p>
          <div>
            <AppButton small variant="quiet" @click="restoring = true">{{ t('recent.restore') }}</AppButton>
          </div>
          <AppDialog v-model="restoring" :title="t('recent.backups')" wide><BackupList all /></AppDialog>
        </AppCard>
      </div>
      <NewProject :folder="home.folder" :create="create" />
    </div>
    <PathDialog
      v-model="browsing"
      :title="t('recent.open')"
      kind="file"
      extension=".kireme"
      :from="home?.folder"
      @pick="open"
    />
  </div>
</template>

<style scoped>
.page {
  max-width: 1040px;
  padding-top: 6vh;
}
header {
  margin-bottom: 12px;
}
h1 {
  margin-bottom: 6px;
  font-size: 24px;
  letter-spacing: 0.04em;
}
.mark {
  margin-right: 18px;
  font-size: 54px;
}
i {
  display: inline-block;
  height: 0.95em;
  margin: 0 0.16em;
  border-left: 3px solid var(--cut);
  rotate: 14deg;
  vertical-align: -0.1em;
}
.side {
  display: grid;
  grid-template: auto 1fr / minmax(0, 1fr);
  gap: 20px;
}
ul {
  margin: 0 -10px;
}
.recent {
  display: grid;
}
</style>
