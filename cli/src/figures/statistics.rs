//! Estimates, each with its 95% confidence interval.

use serde::Serialize;
use statrs::distribution::{ContinuousCDF, StudentsT};

/// The 97.5th percentile of the normal distribution.
const Z: f64 = 1.959_964;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Estimate {
    pub(crate) value: f64,
    /// One sample gives a mean no interval.
    pub(crate) interval: Option<(f64, f64)>,
    pub(crate) samples: usize,
}

/// The mean, with Student's interval.
pub(crate) fn mean(samples: impl Iterator<Item = f64>) -> Option<Estimate> {
    let samples: Vec<_> = samples.collect();
    let (freedom, count) = (samples.len().checked_sub(1)?, samples.len() as f64);
    let value = samples.iter().sum::<f64>() / count;
    let interval = (freedom > 0).then(|| {
        let variance = samples.iter().map(|sample| (sample - value).powi(2)).sum::<f64>() / freedom as f64;
        let margin = student(freedom) * (variance / count).sqrt();
        (value - margin, value + margin)
    });
    Some(Estimate { value, interval, samples: samples.len() })
}

/// The 97.5th percentile of Student's t.
fn student(freedom: usize) -> f64 {
    StudentsT::new(0.0, 1.0, freedom as f64).map_or(Z, |distribution| distribution.inverse_cdf(0.975))
}

/// How often something happened, with Wilson's interval. Each sample is from 0 to 1.
pub(crate) fn share(samples: impl Iterator<Item = f64>) -> Option<Estimate> {
    let Estimate { value, samples, .. } = mean(samples)?;
    let (count, pull) = (samples as f64, Z * Z / samples as f64);
    let centre = (value + pull / 2.0) / (1.0 + pull);
    let margin = Z * ((value * (1.0 - value) + pull / 4.0) / count).sqrt() / (1.0 + pull);
    Some(Estimate {
        value,
        interval: Some(((centre - margin).clamp(0.0, value), (centre + margin).clamp(value, 1.0))),
        samples,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rounded(estimate: Option<Estimate>) -> String {
        let Estimate { value, interval, .. } = estimate.unwrap();
        format!("{value:.2} {:.2?}", interval.unwrap())
    }

    #[test]
    fn a_mean_has_students_interval() {
        assert_eq!(rounded(mean([1.0, 2.0, 3.0].into_iter())), "2.00 (-0.48, 4.48)");
        assert_eq!(rounded(mean((1..=10).map(f64::from))), "5.50 (3.33, 7.67)");
        assert_eq!(mean([4.0].into_iter()), Some(Estimate { value: 4.0, interval: None, samples: 1 }));
        assert_eq!(mean([].into_iter()), None);
    }

    #[test]
    fn a_share_has_wilsons_interval() {
        assert_eq!(rounded(share((0..100).map(|it| f64::from(it < 50)))), "0.50 (0.40, 0.60)");
        assert_eq!(rounded(share((0..10).map(|_| 0.0))), "0.00 (0.00, 0.28)");
    }
}
