import { createApp, type Component } from 'vue';
import './styles/tokens.css';
import './styles/base.css';
import DashboardApp from './shell/DashboardApp.vue';

createApp(DashboardApp as Component).mount('#app');
