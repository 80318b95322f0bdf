import { createRequire } from 'node:module';
import { InputError, messageOf } from '../../machines/errors';

/** Arimo has the widths that the layout counted on. The system's fonts supply the glyphs that it lacks. */
const FACES = ['400Regular', '400Regular_Italic', '700Bold'];
const SCALE = 2;
const MAX_PIXELS = 50e6;

/** resvg knows no CSS variables, so each is replaced by its light colour. */
function inLightColours(svg: string): string {
  const declared = svg.matchAll(/(--chart-[\w-]+): var\([\w-]+, light-dark\((#\w+)/g);
  const colours = new Map(Array.from(declared, ([, name, colour]) => [name, colour]));
  return svg.replace(/<style>.*?<\/style>| style="[^"]*"/gs, (styles) =>
    styles.replace(/var\((--chart-[\w-]+)\)/g, (whole, name: string) => colours.get(name) ?? whole),
  );
}

async function loadRenderer(): Promise<typeof import('@resvg/resvg-js') & { fontFiles: string[] }> {
  try {
    const require = createRequire(import.meta.url);
    const fontFiles = FACES.map((face) =>
      require.resolve(`@expo-google-fonts/arimo/${face}/Arimo_${face}.ttf`),
    );
    return { ...(await import('@resvg/resvg-js')), fontFiles };
  } catch (cause) {
    throw new InputError(
      `PNG needs the optional packages @resvg/resvg-js and @expo-google-fonts/arimo. Install them, or write SVG. Loading them gave: ${messageOf(cause).split('\n')[0] ?? ''}`,
      { cause },
    );
  }
}

/** An exported chart at twice its size, or as near to that as the limit on pixels allows. */
export async function toPng(svg: string): Promise<Buffer> {
  const { Resvg, fontFiles } = await loadRenderer();
  const picture = inLightColours(svg);
  const { width, height } = new Resvg(picture, { font: { loadSystemFonts: false }, logLevel: 'off' });
  const value = Math.min(SCALE, Math.sqrt(MAX_PIXELS / (width * height)));
  const font = { fontFiles, defaultFontFamily: 'Arimo' };
  return new Resvg(picture, { font, fitTo: { mode: 'zoom', value }, logLevel: 'off' }).render().asPng();
}
