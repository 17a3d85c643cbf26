<script setup lang="ts">
import ChoiceGroup from '../../components/ChoiceGroup.vue';
import PageHeader from '../../components/PageHeader.vue';
import { useAddressChoice } from '../../place.ts';
import { useProject } from '../../stores/project.ts';
import AdjudicatePart from './adjudicate/AdjudicatePart.vue';
import { t } from './messages.ts';
import PacketsPart from './packets/PacketsPart.vue';
import PeoplePart from './PeoplePart.vue';

const PARTS = { people: PeoplePart, adjudicate: AdjudicatePart, packets: PacketsPart };
type Part = keyof typeof PARTS;

// Only answers return to the lead from a packet's project, so nothing else is offered there.
const { isPacket } = useProject().summary!;
const offered: Part[] = isPacket ? ['packets'] : ['people', 'adjudicate', 'packets'];
const part = useAddressChoice('part', offered);
</script>

<template>
  <div class="page">
    <PageHeader :lead="t(isPacket ? 'packetLead' : 'lead')">
      <ChoiceGroup
        v-if="!isPacket"
        v-model="part"
        hide-label
        :label="t('part')"
        :options="offered"
        :name-of="(value) => t(`parts.${value}`)"
      />
    </PageHeader>
    <component :is="PARTS[part]" />
  </div>
</template>
