import * as ours from './hoistwayClient.mjs';

export const { connectWitness } = ours;

export const connectBot = (settings) => ours.connectBot({ ...settings, packs: false });
