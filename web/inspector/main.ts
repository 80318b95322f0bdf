import { createApp, type Component } from 'vue';
import '../panel/styles/tokens.css';
import '../panel/styles/base.css';
import InspectorApp from './InspectorApp.vue';

createApp(InspectorApp as Component).mount('#app');
