<script setup lang="ts">
import { PackageOpen } from '@lucide/vue';
import { ref } from 'vue';
import { useRouter } from 'vue-router';
import { change } from '../../../api/query.ts';
import AppButton from '../../../components/AppButton.vue';
import PathDialog from '../../../components/PathDialog.vue';
import { t } from './messages.ts';

const router = useRouter();
const browsing = ref(false);

async function open(path: string): Promise<void> {
  await change('packets/open', { path });
  await router.push('/annotate');
}
</script>

<template>
  <AppButton :icon="PackageOpen" @click="browsing = true">{{ t('open') }}</AppButton>
  <PathDialog v-model="browsing" :title="t('open')" kind="file" extension=".kpacket" @pick="open" />
</template>
