<script lang="ts">
import { dashboardLayout } from './dashboardLayouts';
import { defineStateChart } from './defineStateChart';

export default defineStateChart(dashboardLayout);
</script>
