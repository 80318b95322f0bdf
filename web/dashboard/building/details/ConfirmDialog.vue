<script setup lang="ts">
import { useCommands, type Confirmation } from '../../shell/commands';
import ModalDialog from './ModalDialog.vue';

const question = defineModel<Confirmation>();
const give = useCommands();

function settle({ command, verb, object }: Confirmation, answer: string): void {
  question.value = undefined;
  if (answer === 'yes') void give(command, `${verb.toLowerCase()} ${object}`);
}
</script>

<template>
  <ModalDialog
    v-if="question"
    :heading="`${question.verb} ${question.object}?`"
    aria-describedby="consequence"
    @close="settle(question, $event)"
  >
    <form method="dialog">
      <p id="consequence">{{ question.consequence }}</p>
      <footer>
        <button class="button" autofocus>Leave it</button>
        <button class="button primary" value="yes">{{ question.verb }}</button>
      </footer>
    </form>
  </ModalDialog>
</template>
