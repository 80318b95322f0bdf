import { createApp, type Component } from 'vue';
import '../../dashboard/styles/tokens.css';
import '../../dashboard/styles/base.css';
import InspectorApp from './InspectorApp.vue';

createApp(InspectorApp as Component).mount('#app');
