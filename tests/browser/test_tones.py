"""Every sound, rendered offline and measured."""

# Loudness is the momentary one of ITU-R BS.1770: K-weighted, in the loudest 400 ms.
RENDER = """async () => {
  const page = document.querySelector("script[type=module]").src;
  const { SOUNDS, play } = await import(new URL(page.replace(/\\/js\\/.*/, "/js/tones.js")));
  const RATE = 48000, WINDOW = 0.4 * RATE;
  const K_WEIGHTING = [
    [[1.53512485958697, -2.69169618940638, 1.19839281085285],
     [1, -1.69065929318241, 0.73248077421585]],
    [[1, -2, 1], [1, -1.99004745483398, 0.99007225036621]],
  ];
  const filtered = (samples, [[b0, b1, b2], [, a1, a2]]) => {
    let x1 = 0, x2 = 0, y1 = 0, y2 = 0;
    return samples.map((x) => {
      const y = b0 * x + b1 * x1 + b2 * x2 - a1 * y1 - a2 * y2;
      [x2, x1, y2, y1] = [x1, x, y1, y];
      return y;
    });
  };
  const most = (samples, of) => samples.reduce((top, _, i) => Math.max(top, Math.abs(of(i))), 0);
  async function measure(...sounds) {
    const audio = new OfflineAudioContext(1, 4 * RATE, RATE);
    for (const [name, count] of sounds) play(audio, name, count);
    const samples = (await audio.startRendering()).getChannelData(0);
    const weighted = K_WEIGHTING.reduce(filtered, samples);
    let energy = 0;
    const loudest = most(weighted, (i) =>
      (energy += weighted[i] ** 2 - (weighted[i - WINDOW] ?? 0) ** 2));
    return {
      peak: 20 * Math.log10(most(samples, (i) => samples[i])),
      loudness: -0.691 + 10 * Math.log10(loudest / WINDOW),
      // A click is a step from silence or into it.
      edge: most(samples, (i) => (samples[i - 1] && samples[i + 1] ? 0 : samples[i])),
      lasts: samples.findLastIndex(Boolean) / RATE,
    };
  }
  const alone = {}, together = {}, names = Object.keys(SOUNDS);
  for (const name of names) alone[name] = await measure([name]);
  alone["twelfth hop"] = await measure(["hop", 12]);
  // With less motion, or on a phone that catches up, a move asks for its sounds at once.
  const hops = Array.from({ length: 12 }, (_, count) => ["hop", count]);
  together["a last move"] = await measure(["gain"], ...hops, ["pair"], ["win"]);
  together["a pair"] = await measure(["flip"], ["gain"], ["pair"], ["turn"]);
  together["all"] = await measure(...names.map((name) => [name]));
  return { alone, together };
}"""


def test_no_sound_clicks_clips_or_stands_out(phone):
    measured = phone().page.evaluate(RENDER)
    alone, together = measured["alone"], measured["together"]
    assert len(alone) > 10
    for name, sound in (alone | together).items():
        assert sound["peak"] < -3, name
        assert sound["edge"] < 0.003, name
        assert 0.05 < sound["lasts"] < 3.5, name
    assert [name for name, sound in alone.items() if not -31 < sound["loudness"] < -22] == []
    assert [name for name, sound in together.items() if sound["loudness"] > -17] == []
