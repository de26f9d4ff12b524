import type { RecipeName } from 'midfea/train';
import { changeSettings } from '../project/edits.js';
import { project } from '../storage/stores.js';
import { Slider } from '../ui/controls.js';
import { percent } from '../ui/text.js';
import { useGesture } from './one-step.js';

const recipes: { recipe: RecipeName; name: string; about: string }[] = [
  {
    recipe: 'default',
    name: 'Standard',
    about: 'Includes a small general network, so it copes with new people and rooms. About 1 MB.',
  },
  { recipe: 'compact', name: 'Compact', about: 'For a steady setting. About 200 KB, and faster.' },
];

export function TrainingOptions() {
  const { settings } = project.view;
  const gesture = useGesture();
  return (
    <details>
      <summary>Options</summary>
      <fieldset class="choices" aria-label="Kind of model">
        {recipes.map(({ recipe, name, about }) => (
          <label key={recipe}>
            <input
              type="radio"
              name="recipe"
              checked={recipe === settings.recipe}
              onChange={() => changeSettings(project, 'the kind of model', { recipe })}
            />
            <strong>{name}</strong>
            <span class="hint">{about}</span>
          </label>
        ))}
      </fieldset>
      <p class="hint">
        <strong>Sensitivity</strong>: how readily the model says Unknown.
      </p>
      <div class="slider">
        <Slider
          label="Sensitivity"
          valueText={percent(settings.sensitivity)}
          min={0}
          max={1}
          step={0.05}
          value={settings.sensitivity}
          onInput={(sensitivity) => changeSettings(project, 'the sensitivity', { sensitivity }, gesture.step())}
          onDone={gesture.end}
        />
        <span class="figure">{percent(settings.sensitivity)}</span>
      </div>
    </details>
  );
}
