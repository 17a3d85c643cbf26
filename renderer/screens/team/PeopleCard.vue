<script setup lang="ts">
import { Pencil, Plus, Undo2 } from '@lucide/vue';
import { ref } from 'vue';
import type { Invitation, Member } from '../../../src/studio/people.ts';
import { change } from '../../api/query.ts';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import AppDialog from '../../components/AppDialog.vue';
import AppForm from '../../components/AppForm.vue';
import FormField from '../../components/FormField.vue';
import ProgressBar from '../../components/ProgressBar.vue';
import { formatNumber, formatTime } from '../../i18n.ts';
import { common } from '../../messages.ts';
import { usePlace } from '../../place.ts';
import { toast } from '../../stores/toasts.ts';
import { toastDone } from '../../undo.ts';
import InvitationDialog from './InvitationDialog.vue';
import { t } from './messages.ts';

defineProps<{ people: Member[]; shared: boolean }>();
const newName = usePlace('team.newName', '');
const invitation = ref<Invitation>();
const renaming = ref({ open: false, name: '', to: '' });

async function add(): Promise<void> {
  const name = newName.value;
  await change('team/add', { name });
  if (newName.value === name) newName.value = '';
}

async function rename(): Promise<void> {
  const { name, to } = renaming.value;
  await change('team/rename', { name, to });
  renaming.value.open = false;
}

async function toggleInvitation({ name, invitedAt }: Member): Promise<void> {
  if (invitedAt) {
    await change('team/revoke', { name });
    toast(t('people.revoked', { name }));
  } else invitation.value = await change('team/invite', { name });
}

async function withdraw({ name }: Member): Promise<void> {
  const { entry, sentences } = await change('team/withdraw', { name });
  toastDone(t('people.withdrawn', { name, n: sentences }), entry);
}
</script>

<template>
  <AppCard :title="t('people.title')">
    <table class="table">
      <thead>
        <tr>
          <th>{{ t('people.name') }}</th>
          <th class="progress">{{ t('people.progress') }}</th>
          <th class="number">{{ t('people.blind') }}</th>
          <th class="number">{{ t('people.skipped') }}</th>
          <th>{{ t('people.access') }}</th>
          <th>
            <span class="visually-hidden">{{ common('actions') }}</span>
          </th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="person in people" :key="person.id">
          <th scope="row">
            {{ person.name }}
            <span v-if="person.role === 'lead'" class="badge info">{{ t('people.you') }}</span>
          </th>
          <td>
            <div v-if="person.assigned" class="bar">
              <ProgressBar
                :label="t('people.progressOf', { name: person.name })"
                :value="person.done / person.assigned"
              />
              <span class="number">{{ t('people.done', { done: person.done, n: person.assigned }) }}</span>
            </div>
            <span v-else class="muted">{{ t('people.none') }}</span>
          </td>
          <td class="number">{{ person.assigned ? formatNumber(person.blind) : '' }}</td>
          <td class="number">{{ person.assigned ? formatNumber(person.skipped) : '' }}</td>
          <td>
            <div v-if="person.role !== 'lead'" class="row">
              <span v-if="person.invitedAt" class="badge success" :title="formatTime(person.invitedAt)">{{
                t('people.invited')
              }}</span>
              <span v-else-if="person.revoked" class="badge">{{ t('people.ended') }}</span>
              <AppButton
                small
                :variant="person.invitedAt ? 'danger' : undefined"
                :label="t(person.invitedAt ? 'people.revokeOf' : 'people.inviteOf', { name: person.name })"
                @click="toggleInvitation(person)"
                >{{ t(person.invitedAt ? 'people.revoke' : 'people.invite') }}</AppButton
              >
            </div>
          </td>
          <td class="number">
            <AppButton
              v-if="person.done < person.assigned"
              small
              variant="quiet"
              :icon="Undo2"
              :label="t('people.withdraw', { name: person.name })"
              @click="withdraw(person)"
            />
            <AppButton
              small
              variant="quiet"
              :icon="Pencil"
              :label="t('people.rename', { name: person.name })"
              @click="renaming = { open: true, name: person.name, to: person.name }"
            />
          </td>
        </tr>
      </tbody>
    </table>
    <p v-if="people.length === 1" class="muted">{{ t('people.alone') }}</p>
    <AppForm class="row" @submit="add">
      <input
        v-model="newName"
        :aria-label="t('people.newName')"
        :placeholder="t('people.newName')"
        size="28"
        maxlength="200"
        required
      />
      <AppButton type="submit" :icon="Plus">{{ t('people.add') }}</AppButton>
    </AppForm>
    <InvitationDialog v-model="invitation" :shared="shared" />
    <AppDialog v-model="renaming.open" :title="t('people.rename', { name: renaming.name })">
      <AppForm class="stack" @submit="rename">
        <FormField :label="t('people.name')"
          ><input v-model="renaming.to" maxlength="200" required
        /></FormField>
        <AppButton class="push" type="submit" variant="primary">{{ t('people.save') }}</AppButton>
      </AppForm>
    </AppDialog>
  </AppCard>
</template>

<style scoped>
tbody th {
  overflow-wrap: anywhere;
}
.badge.info {
  margin-left: 6px;
}
tr > :nth-child(5) {
  padding-left: 40px;
}
.progress {
  width: 32%;
}
.bar {
  display: grid;
  grid-template-columns: 1fr minmax(7em, auto);
  align-items: center;
  gap: 10px;
}
</style>
