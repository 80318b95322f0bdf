import { createApp, type Component } from 'vue';
import './panel/styles/tokens.css';
import './panel/styles/base.css';
import DashboardApp from './panel/shell/DashboardApp.vue';

createApp(DashboardApp as Component).mount('#app');
