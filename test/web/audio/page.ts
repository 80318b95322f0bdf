import { createSound, followSound } from '../../../web/audio';
import { connect } from '../../../web/client';

/** Renders frames offline. With `solo`, only that layer reaches the output. Returns the left channel. */
async function render({ frames, seconds, rate, solo, flat, waitForSamples }) {
  const context = new OfflineAudioContext(2, seconds * rate, rate);
  const [warnings, meters, live] = [[], [], new Set()];
  const { connect: join, disconnect: part } = AudioNode.prototype;
  const decode = context.decodeAudioData.bind(context);
  let decoded = 0;
  context.decodeAudioData = (bytes) => decode(bytes).then((buffer) => (decoded++, buffer));
  AudioNode.prototype.connect = function (target) {
    live.add(this);
    if (this instanceof AnalyserNode) meters.push(this);
    return join.call(this, target);
  };
  AudioNode.prototype.disconnect = function () {
    live.delete(this);
    part.call(this);
  };
  const engine = createSound({ destination: context.destination, onWarning: (text) => warnings.push(text) });
  ['working', 'travel', 'cues'].forEach(
    (layer, index) => solo && layer !== solo && meters[index].disconnect(),
  );
  const fixedNodes = live.size;
  // A constant in place of every sound leaves only the envelope, in which any step is a click.
  if (flat) {
    const Source = AudioBufferSourceNode;
    globalThis.AudioBufferSourceNode = function (owner, { buffer }) {
      buffer.getChannelData(0).fill(0.25);
      return new Source(owner, { buffer });
    };
  }
  if (waitForSamples) {
    engine.update(frames[0].scene);
    while (decoded + warnings.length < waitForSamples)
      await new Promise((resolve) => setTimeout(resolve, 10));
  }
  for (const { atMs, scene, muted, refusal, close } of frames) {
    void context.suspend(atMs / 1000).then(() => {
      if (muted !== undefined) engine.muted = muted;
      if (scene) engine.update(scene);
      if (refusal) engine.refusal();
      if (close) engine.close();
      return context.resume();
    });
  }
  const bytes = new Uint8Array((await context.startRendering()).getChannelData(0).buffer);
  Object.assign(AudioNode.prototype, { connect: join, disconnect: part });
  let text = '';
  for (let at = 0; at < bytes.length; at += 8192)
    text += String.fromCharCode(...bytes.subarray(at, at + 8192));
  return { base64: btoa(text), warnings, nodesLeft: live.size - fixedNodes };
}

Object.assign(globalThis, { harness: { render, connect, followSound } });
