import * as vite6 from 'vite-6';
import * as vite7 from 'vite-7';
import { testVite } from '../e2e/package/installed.ts';

testVite(vite6);
testVite(vite7);
