// A recording that ends itself when she stops speaking. It is a WAV file, since iPads cannot play what Chrome records.
const RATE = 22_050; // samples a second: enough for s and f
const SPEECH = 0.04; // of full scale: above a quiet room, and below a whispered letter sound
const SILENCE_MS = 1300; // longer than a pause between the strokes of a phrase
const WAIT_MS = 5000; // for her to begin
const LONGEST_MS = 20_000;
const EDGE = 0.15 * RATE; // samples kept either side, for soft first and last sounds

/** Resolves when she has finished, or `signal` says so. */
async function spoken(stream, signal) {
  const context = new AudioContext();
  const meter = new AnalyserNode(context, { fftSize: 4096 });
  context.createMediaStreamSource(stream).connect(meter);
  const samples = new Float32Array(meter.fftSize);
  const began = performance.now();
  let until = began + WAIT_MS;
  while (!signal.aborted && performance.now() < Math.min(until, began + LONGEST_MS)) {
    await new Promise((resolve) => setTimeout(resolve, 50));
    meter.getFloatTimeDomainData(samples);
    if (samples.some((sample) => Math.abs(sample) > SPEECH)) until = performance.now() + SILENCE_MS;
  }
  context.close();
}

/** One channel of 16 bits, at nearly full loudness. */
function wav(samples) {
  const peak = samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
  const data = Int16Array.from(samples, (sample) => (30_000 * sample) / peak);
  const [long, short] = [(...values) => Uint32Array.from(values), (...values) => Uint16Array.from(values)];
  const format = [long(16), short(1, 1), long(RATE, 2 * RATE), short(2, 16)];
  return new Blob(["RIFF", long(36 + data.byteLength), "WAVEfmt ", ...format, "data", long(data.byteLength), data]);
}

/**
 * @param {() => void} listening called once the microphone is open
 * @param {AbortSignal} signal ends it early, keeping what was said
 * @returns {Promise<Blob | null>} null if nothing was said
 */
export async function record(listening, signal) {
  const stream = await navigator.mediaDevices.getUserMedia({ audio: true });
  const recorder = new MediaRecorder(stream);
  const recorded = new Promise((resolve) => recorder.addEventListener("dataavailable", ({ data }) => resolve(data)));
  recorder.start();
  listening();
  await spoken(stream, signal);
  recorder.stop();
  for (const track of stream.getTracks()) track.stop();
  const decoder = new OfflineAudioContext(1, 1, RATE);
  const sound = await decoder.decodeAudioData(await (await recorded).arrayBuffer()).catch(() => null);
  const samples = sound?.getChannelData(0) ?? [];
  const isSpeech = (sample) => Math.abs(sample) > SPEECH;
  const [first, fromEnd] = [samples.findIndex(isSpeech), samples.slice().reverse().findIndex(isSpeech)];
  return first < 0 ? null : wav(samples.slice(Math.max(first - EDGE, 0), samples.length - fromEnd + EDGE));
}
