export type { Client } from './api';
