import { layeringProblems } from '../layering';
import { conclude } from '../run';
import { ROOT } from '../workspace';

conclude(layeringProblems(ROOT), 'Every import keeps to the layering.');
