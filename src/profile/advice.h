/* What is worth saying about a line, and what to do about it. */
#ifndef SIMT_PROFILE_ADVICE_H
#define SIMT_PROFILE_ADVICE_H

#include "profile/launch.h"

enum { SIMT_FINDINGS_PER_LINE = 5 };

typedef struct simt_finding {
    const char *kind; /* For JSON. */
    double waste;     /* Roughly in operations of a warp. It only ranks findings. */
    char problem[200];
    char advice[400];
} simt_finding;

/* Whether requests touch enough more sectors than the ideal to matter. */
bool simt_is_uncoalesced(const simt_counters *counters);

/* The same for branches. What matters is how long lanes wait, not how often the warp splits. */
bool simt_is_divergent(const simt_launch_record *launch, const simt_counters *counters);

/* Returns how many findings there are. Costs too small to matter give none. */
int simt_line_findings(const simt_launch_record *launch, const simt_line *line,
                       simt_finding findings[SIMT_FINDINGS_PER_LINE]);

#endif
